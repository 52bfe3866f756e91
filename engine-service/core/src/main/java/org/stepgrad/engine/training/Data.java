package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.dataset.BuiltIn;
import org.stepgrad.engine.dataset.CsvDataset;
import org.stepgrad.engine.dataset.CsvSource;
import org.stepgrad.engine.dataset.Dataset;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Credit;

/** A request's inputs, with those that name a dataset looked up, and the credits that this earns. */
final class Data {
    private static final List<String> FIELDS = List.of("dataset", "field", "columns", "standardize");
    // A report shows names beside neurons and in legends, which hold no more than this.
    private static final int MOST_NAMES = 64;
    private static final int LONGEST_NAME = 60;
    private static final int MOST_TABLES = 16;

    private final Map<String, Dataset> own = new LinkedHashMap<>();
    private final Map<Credit, Set<String>> loaded = new LinkedHashMap<>();
    private final Map<String, List<String>> names = new HashMap<>();
    private final Set<String> fromDatasets = new HashSet<>();
    private final Map<String, Dataset> labelled = new HashMap<>();
    private final boolean raw;
    private final Map<String, Given> inputs;

    Data(TrainRequest request, Limits limits) {
        this.raw = Boolean.TRUE.equals(request.values());
        readTables(Objects.requireNonNullElse(request.datasets(), Map.of()), limits);
        Object given = request.inputs();
        if (given instanceof Map<?, ?> map) {
            Map<String, Object> resolved = new LinkedHashMap<>();
            map.forEach((key, value) -> {
                String name = String.valueOf(key);
                resolved.put(name, value instanceof Map<?, ?> fields ? lookUp(name.strip(), fields) : value);
            });
            given = resolved;
        }
        this.inputs = new Inputs(limits).read(given);
    }

    private void readTables(Map<String, CsvSource> tables, Limits limits) {
        if (tables.size() > MOST_TABLES) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "A run may have at most " + MOST_TABLES + " datasets.");
        }
        int cellsLeft = limits.tensorElements();
        for (Map.Entry<String, CsvSource> table : tables.entrySet()) {
            String name = table.getKey();
            if (!Names.isName(name.replace('-', '_'))) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        Refusal.quoted(name) + " cannot name a dataset. Use letters, digits, hyphens and underscores.");
            }
            Dataset dataset = CsvDataset.read(name, table.getValue(), cellsLeft);
            cellsLeft -= dataset.features().size();
            own.put(name, dataset);
        }
    }

    private Given lookUp(String input, Map<?, ?> written) {
        Fields fields = new Fields(input, written, FIELDS, "A table of your own goes under \"datasets\".");
        String name = Objects.requireNonNullElse(fields.get("dataset", String.class, "a name"), "");
        Dataset dataset = own.containsKey(name) ? own.get(name) : BuiltIn.named(name);
        if (dataset == null) {
            throw fields.misfit(
                    "dataset",
                    "one of "
                            + Stream.concat(own.keySet().stream(), BuiltIn.NAMES.stream())
                                    .collect(Collectors.joining(", "))
                            + ", not " + Refusal.quoted(name));
        }
        fromDatasets.add(input);
        Set<String> changes = loaded.computeIfAbsent(dataset.credit(), credit -> new LinkedHashSet<>());
        String field = Objects.requireNonNullElse(fields.get("field", String.class, "a word"), "");
        Given value;
        List<String> called = dataset.classes();
        if (field.equals("features")) {
            int[] columns = columns(fields, dataset);
            called = Arrays.stream(columns).mapToObj(dataset.columns()::get).toList();
            value = new Given(dataset.features());
            if (fields.list("columns") != null) {
                changes.add(input + " holds " + columns.length + " of the "
                        + dataset.columns().size() + " features.");
                value = new Given(Shape.of(dataset.labels().size(), columns.length), () -> dataset.features(columns));
            }
        } else if ((field.equals("labels") || field.equals("targets")) && fields.list("columns") == null) {
            NdArray labels = dataset.labels();
            labelled.put(input, dataset);
            value = new Given(field.equals("labels") ? labels : labels.reshaped(Shape.of(labels.size(), 1)));
        } else {
            throw fields.misfit("field", "features, labels or targets, and only features have columns");
        }
        // A user's headings and classes are data too.
        if ((raw || !own.containsKey(name)) && !called.isEmpty() && called.size() <= MOST_NAMES) {
            names.put(input, called.stream().map(Data::shortened).toList());
        }
        if (!Boolean.TRUE.equals(fields.get("standardize", Boolean.class, "true or false"))) {
            return value;
        }
        changes.add("Each column of " + input + " was scaled to mean 0 and standard deviation 1.");
        Given unscaled = value;
        return new Given(value.shape(), () -> Dataset.standardized(unscaled.value()));
    }

    private static int[] columns(Fields fields, Dataset dataset) {
        List<?> chosen = fields.list("columns");
        if (chosen == null) {
            return IntStream.range(0, dataset.columns().size()).toArray();
        } else if (chosen.isEmpty() || chosen.size() > dataset.columns().size()) {
            throw fields.misfit("columns", "from 1 to " + dataset.columns().size() + " headings");
        }
        return chosen.stream()
                .mapToInt(column -> Dataset.column(
                        dataset.columns(),
                        String.valueOf(column),
                        dataset.credit().name()))
                .toArray();
    }

    private static String shortened(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME)) + "…";
    }

    /** Refuses, in the table's own terms, labels that a cross-entropy has no score for. */
    void requireScoresForLabels(Program program) {
        for (String input : inputs.keySet()) {
            Dataset dataset = labelled.get(input);
            if (dataset == null) {
                continue;
            }
            Node labels = program.input(input);
            for (Node loss : program.users(labels)) {
                Shape scores = loss.operands().get(0).shape();
                if (loss.is("cross_entropy") && scores.rank() > labels.shape().rank()) {
                    dataset.requireClasses((int) (scores.size() / labels.shape().size()), input);
                }
            }
        }
    }

    Map<String, Given> inputs() {
        return inputs;
    }

    boolean isFromDataset(String input) {
        return fromDatasets.contains(input);
    }

    /** For an input from a dataset, what its columns or classes are called. */
    Map<String, List<String>> names() {
        return names;
    }

    /** Each dataset that an input reads, with this run's changes added to its notice. */
    List<Credit> credits() {
        return loaded.entrySet().stream()
                .map(entry -> {
                    Credit credit = entry.getKey();
                    return new Credit(
                            credit.name(),
                            credit.source(),
                            credit.citation(),
                            credit.license(),
                            credit.licenseUrl(),
                            credit.sourceVersion(),
                            credit.sha256(),
                            Stream.concat(Stream.of(credit.transformation()), entry.getValue().stream())
                                    .collect(Collectors.joining(" ")));
                })
                .toList();
    }
}
