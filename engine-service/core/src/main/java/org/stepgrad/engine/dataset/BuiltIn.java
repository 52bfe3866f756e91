package org.stepgrad.engine.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.training.Credit;

/** The datasets that come with the engine. Each is read once, on first use. */
public final class BuiltIn {
    public static final List<String> NAMES = List.of("iris", "digits");

    private static final Map<String, Dataset> LOADED = new ConcurrentHashMap<>();

    private BuiltIn() {}

    /** The dataset of this name in any letter case, or null. */
    public static @Nullable Dataset named(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return NAMES.contains(key) ? LOADED.computeIfAbsent(key, BuiltIn::load) : null;
    }

    private static Dataset load(String name) {
        return name.equals("iris")
                ? credited(
                        name,
                        "R. A. Fisher, 1936, from Edgar Anderson's measurements.",
                        " The values are those of Fisher's paper, which differ from UCI's iris.data in two rows.",
                        List.of("setosa", "versicolor", "virginica"))
                : credited(
                        name,
                        "E. Alpaydin and C. Kaynak, 1998, Optical Recognition of Handwritten Digits.",
                        " Only the test part is included.",
                        IntStream.range(0, 10).mapToObj(Integer::toString).toList());
    }

    private static Dataset credited(String name, String citation, String variant, List<String> classes) {
        Dataset table = CsvDataset.read(name, CsvSource.of(text(name + ".csv")), Integer.MAX_VALUE);
        Credit credit = new Credit(
                name,
                "UCI Machine Learning Repository",
                citation,
                "CC BY 4.0",
                "https://creativecommons.org/licenses/by/4.0/",
                "As scikit-learn 1.9.1 ships it",
                table.credit().sha256(),
                "Rewritten as CSV, with a header and the class index in the last column." + variant);
        return new Dataset(credit, table.columns(), table.features(), table.labels(), classes);
    }

    private static String text(String file) {
        try (InputStream in = Objects.requireNonNull(BuiltIn.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
