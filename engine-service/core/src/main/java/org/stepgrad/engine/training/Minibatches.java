package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Training;

/** Cuts inputs into batches of rows. As in PyTorch's loader, an epoch ends with the rows that are left over. */
final class Minibatches {
    private final Map<String, Given> inputs = new LinkedHashMap<>();
    private final Training.Batches plan;
    private final long seed;

    /** Gives the rows of one step after another. */
    final class Cursor {
        private final Random random = Initializer.random(seed, "order of rows");
        private final int[] order = IntStream.range(0, plan.rows()).toArray();
        private int next = order.length;

        int[] next() {
            if (next == order.length) {
                next = 0;
                for (int i = plan.shuffled() ? order.length - 1 : 0; i > 0; i--) {
                    int other = random.nextInt(i + 1);
                    int row = order[other];
                    order[other] = order[i];
                    order[i] = row;
                }
            }
            int from = next;
            next = Math.min(order.length, from + plan.size());
            return Arrays.copyOfRange(order, from, next);
        }
    }

    private Minibatches(Data data, List<String> names, Training.Batches plan, long seed) {
        names.forEach(
                name -> inputs.put(name, Objects.requireNonNull(data.inputs().get(name))));
        this.plan = plan;
        this.seed = seed;
    }

    /** The request's batches, or null if every step takes all the rows. */
    static @Nullable Minibatches of(TrainRequest request, Data data, long seed) {
        Integer size = request.batchSize();
        if (size == null) {
            return null;
        } else if (size < 1) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "batchSize must be at least 1.");
        }
        Map<String, Integer> lengths = new LinkedHashMap<>();
        data.inputs().forEach((name, value) -> {
            if (!value.shape().isScalar()) {
                lengths.put(name, value.shape().length(0));
            }
        });
        List<String> names = request.batched() != null ? request.batched() : withRows(lengths, data);
        if (names.isEmpty()
                || !lengths.keySet().containsAll(names)
                || names.stream().map(lengths::get).distinct().count() > 1) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "batchSize needs inputs that have the same number of rows. Name them in \"batched\"."
                            + (lengths.isEmpty()
                                    ? ""
                                    : " The rows of the inputs are " + Refusal.quoted(lengths.toString()) + "."));
        }
        int rows = Objects.requireNonNull(lengths.get(names.get(0)));
        return size >= rows
                ? null
                : new Minibatches(
                        data,
                        names,
                        new Training.Batches(
                                size, rows, (rows + size - 1) / size, !Boolean.FALSE.equals(request.shuffle())),
                        seed);
    }

    /** The inputs that are as long as a dataset, or else the longest ones if that is no coincidence. */
    private static List<String> withRows(Map<String, Integer> lengths, Data data) {
        Set<Integer> ofDatasets = lengths.keySet().stream()
                .filter(data::isFromDataset)
                .map(lengths::get)
                .collect(Collectors.toSet());
        Set<Integer> wanted =
                ofDatasets.isEmpty() && !lengths.isEmpty() ? Set.of(Collections.max(lengths.values())) : ofDatasets;
        List<String> names = lengths.keySet().stream()
                .filter(name -> wanted.contains(lengths.get(name)))
                .toList();
        return ofDatasets.isEmpty() && names.size() == 1 && lengths.size() > 1 ? List.of() : names;
    }

    Training.Batches plan() {
        return plan;
    }

    /** The usual size, then that of an epoch's last batch if it differs. */
    int[] sizes() {
        return IntStream.of(plan.size(), plan.rows() % plan.size())
                .filter(size -> size > 0)
                .toArray();
    }

    /** The inputs that are cut, whole. */
    Map<String, Given> inputs() {
        return inputs;
    }

    Cursor start() {
        return new Cursor();
    }

    static NdArray rows(NdArray whole, int[] rows) {
        int width = whole.size() / whole.length(0);
        double[] batch = new double[rows.length * width];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(whole.elements(), rows[i] * width, batch, i * width, width);
        }
        return new NdArray(whole.shape().with(0, rows.length), batch);
    }
}
