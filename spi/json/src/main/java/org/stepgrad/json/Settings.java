package org.stepgrad.json;

import java.lang.reflect.RecordComponent;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.stepgrad.spi.Refusal;

/** Fills a record of limits from named settings, so that a new limit needs no further wiring. */
public final class Settings {
    private Settings() {}

    /**
     * The defaults, with each component replaced by its setting where there is one: {@code tensorElements} under the
     * prefix {@code stepgrad.limits} is {@code stepgrad.limits.tensor-elements}. A nested record adds its name to the prefix.
     */
    public static <R extends Record> R read(String prefix, R defaults, Function<String, Optional<String>> settings) {
        try {
            RecordComponent[] components = defaults.getClass().getRecordComponents();
            Class<?>[] types = new Class<?>[components.length];
            Object[] values = new Object[components.length];
            for (int i = 0; i < components.length; i++) {
                String name = prefix + "." + kebab(components[i].getName());
                Object standard = components[i].getAccessor().invoke(defaults);
                types[i] = components[i].getType();
                values[i] = standard instanceof Record nested
                        ? read(name, nested, settings)
                        : settings.apply(name)
                                .map(text -> number(name, text, standard))
                                .orElse(standard);
            }
            @SuppressWarnings("unchecked")
            R result = (R) defaults.getClass().getConstructor(types).newInstance(values);
            return result;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The variable that holds a setting: {@code STEPGRAD_LIMITS_TENSOR_ELEMENTS}. */
    public static String variable(String name) {
        return name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
    }

    private static String kebab(String name) {
        return name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    private static Object number(String name, String text, Object standard) {
        long most = standard instanceof Integer ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long value = text.strip().matches("[0-9]{1,18}") ? Long.parseLong(text.strip()) : 0;
        if (value < 1 || value > most) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The setting " + name + " takes a whole number from 1 to " + most + ", not " + Refusal.quoted(text)
                            + ".");
        }
        if (standard instanceof Integer) {
            return (int) value;
        }
        return value;
    }
}
