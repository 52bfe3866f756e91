package org.stepgrad.spi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stepgrad.spi.document.Notation;

/** The checked option values of one rendering. */
public final class Options {
    /** Every option at its default. */
    public static final Options DEFAULTS = new Options(Map.of());

    private final Map<String, String> given;

    private Options(Map<String, String> given) {
        this.given = given;
    }

    /**
     * Checks what a caller asked of a renderer.
     *
     * @throws Refusal for an option that the renderer does not declare, or a value outside its type
     */
    public static Options of(Renderer renderer, Map<String, String> given) {
        return of(renderer.id(), renderer.options(), given);
    }

    /** The same, from a renderer's id and options. Every renderer accepts {@link Option#NOTATION}, used or not. */
    public static Options of(String renderer, List<Option> declared, Map<String, String> given) {
        if (given.isEmpty()) {
            return DEFAULTS;
        }
        Map<String, String> checked = new HashMap<>();
        new TreeMap<>(given)
                .forEach((name, value) -> checked.put(
                        name,
                        Stream.concat(declared.stream(), Stream.of(Option.NOTATION))
                                .filter(option -> option.name().equals(name))
                                .findFirst()
                                .orElseThrow(() -> unknown(renderer, declared, name))
                                .checked(value)));
        return new Options(checked);
    }

    private static Refusal unknown(String renderer, List<Option> declared, String name) {
        String names = declared.isEmpty()
                ? "none"
                : declared.stream().map(Option::name).collect(Collectors.joining(", "));
        return new Refusal(
                Refusal.INVALID_ARGUMENT,
                "The renderer " + renderer + " has no option " + Refusal.quoted(name) + ". Its options: " + names
                        + ".");
    }

    /** The value of a text or choice option. */
    public String text(Option option) {
        return given.getOrDefault(option.name(), option.defaultValue());
    }

    /** The value of a flag. */
    public boolean flag(Option option) {
        return Boolean.parseBoolean(text(option));
    }

    /** The value of an integer option. */
    public int integer(Option option) {
        return Integer.parseInt(text(option));
    }

    /** The value of {@link Option#NOTATION}. */
    public Notation notation() {
        return text(Option.NOTATION).equals("code") ? Notation.CODE : Notation.MATHBOOK;
    }
}
