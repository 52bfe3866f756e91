package org.stepgrad.spi;

import java.util.List;
import java.util.Locale;

/** A typed setting of a renderer. The host checks callers' values against it, and lists it in help and menus. */
public final class Option {
    /** How formulas are written; read it with {@link Options#notation()}. */
    public static final Option NOTATION = choice("notation", "How formulas are written", List.of("mathbook", "code"));

    /** How far numbers are rounded. */
    public static final Option PRECISION = integer("precision", "Significant digits of numbers", 4, 1, 17);

    /** The kinds of value that an option takes. */
    public enum Type {
        FLAG,
        INTEGER,
        CHOICE,
        TEXT
    }

    private final String name;
    private final String description;
    private final Type type;
    private final String defaultValue;
    private final List<String> choices;
    private final int minimum;
    private final int maximum;

    private Option(
            String name,
            String description,
            Type type,
            String defaultValue,
            List<String> choices,
            int minimum,
            int maximum) {
        this.name = name;
        this.description = description;
        this.type = type;
        this.defaultValue = defaultValue;
        this.choices = List.copyOf(choices);
        this.minimum = minimum;
        this.maximum = maximum;
    }

    /** An option that is {@code true} or {@code false}. */
    public static Option flag(String name, String description, boolean defaultValue) {
        return new Option(name, description, Type.FLAG, String.valueOf(defaultValue), List.of("true", "false"), 0, 0);
    }

    /** A whole number within inclusive bounds. */
    public static Option integer(String name, String description, int defaultValue, int minimum, int maximum) {
        return new Option(name, description, Type.INTEGER, String.valueOf(defaultValue), List.of(), minimum, maximum);
    }

    /** One of a few words; the first is the default. */
    public static Option choice(String name, String description, List<String> choices) {
        return new Option(name, description, Type.CHOICE, choices.get(0), choices, 0, 0);
    }

    /** Free text, empty by default. */
    public static Option text(String name, String description) {
        return new Option(name, description, Type.TEXT, "", List.of(), 0, 0);
    }

    /** The query parameter that sets this option. */
    public String name() {
        return name;
    }

    /** One line of help. */
    public String description() {
        return description;
    }

    /** The kind of value. */
    public Type type() {
        return type;
    }

    /** The value when the caller gives none. */
    public String defaultValue() {
        return defaultValue;
    }

    /** The words that a choice or a flag accepts; otherwise empty. */
    public List<String> choices() {
        return choices;
    }

    /** The least value of an integer. */
    public int minimum() {
        return minimum;
    }

    /** The greatest value of an integer. */
    public int maximum() {
        return maximum;
    }

    String checked(String given) {
        String value = type == Type.TEXT ? given.strip() : given.strip().toLowerCase(Locale.ROOT);
        if (type == Type.INTEGER) {
            if (!value.matches("-?[0-9]{1,10}") || Long.parseLong(value) < minimum || Long.parseLong(value) > maximum) {
                throw refused(given, "a whole number from " + minimum + " to " + maximum);
            }
        } else if (type != Type.TEXT) {
            return choices.stream()
                    .filter(value::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> refused(given, String.join(" or ", choices)));
        }
        return value;
    }

    private Refusal refused(String given, String expected) {
        return new Refusal(
                Refusal.INVALID_ARGUMENT,
                "The option " + name + " takes " + expected + ", not " + Refusal.quoted(given) + ".");
    }
}
