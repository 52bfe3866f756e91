package org.stepgrad.plugin.numpy;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;

/** Gives everything in a script a Python name of its own, as near to the user's as it can be. */
final class Variables {
    /** Python's keywords, and the names that the script and its expressions use for themselves. */
    static final Set<String> RESERVED = Set.of("""
            False None True and as assert async await break class continue def del elif else except finally for from \
            global if import in is lambda nonlocal not or pass raise return try while with yield \
            np math sys run update check secant inputs gradients held INPUTS SEED \
            abs all bool dict enumerate float int len list max min print range reversed slice sorted sum tuple zip""".split(" ", -1));

    private final Set<String> taken;
    private final Map<String, Integer> clashes = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> adjoints = new HashMap<>();
    private final Map<String, String> parts = new HashMap<>();

    Variables(Computation document, Set<String> functions) {
        taken = new HashSet<>(RESERVED);
        taken.addAll(functions);
        // Names that can stay as they are choose first.
        for (Quantity quantity : document.quantities()) {
            if (identifier(quantity.id()).equals(quantity.id()) && taken.add(quantity.id())) {
                values.put(quantity.id(), quantity.id());
            }
        }
    }

    String value(String id) {
        return values.computeIfAbsent(id, this::fresh);
    }

    String adjoint(String id) {
        return adjoints.computeIfAbsent(id, key -> fresh(value(key) + "_bar"));
    }

    String part(String name) {
        return parts.computeIfAbsent(name, this::fresh);
    }

    /** A name that nothing else has: {@code lambda_} for {@code lambda}. */
    String fresh(String wanted) {
        String stem = identifier(wanted);
        String name = stem;
        while (!taken.add(name)) {
            int clash = clashes.merge(stem, 1, Integer::sum);
            name = clash == 1 ? stem + "_" : stem + "_" + clash;
        }
        return name;
    }

    private static String identifier(String text) {
        StringBuilder name = new StringBuilder();
        // Python compares names in this form.
        Normalizer.normalize(text, Normalizer.Form.NFKC).codePoints().forEach(point -> {
            if (point == '\'' || point == '′') {
                name.append("_prime");
            } else {
                // Later blocks hold letters that are not legal in a name, or only in a recent Python.
                boolean letter = Character.isLetter(point) && (point < 0x530 || (point >= 0x4E00 && point <= 0x9FA5));
                name.appendCodePoint(letter || (point >= '0' && point <= '9') ? point : '_');
            }
        });
        return name.isEmpty() || !Character.isLetter(name.charAt(0)) ? "v" + name : name.toString();
    }
}
