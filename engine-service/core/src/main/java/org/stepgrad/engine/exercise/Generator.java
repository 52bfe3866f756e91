package org.stepgrad.engine.exercise;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/**
 * Draws the inputs of a variant. It takes no draw with a kink or a non-finite number, and looks for one in which no
 * known slip gives a right answer. Whatever changes the outcome for a seed, here or in {@link Slips}, needs a new
 * {@link #VERSION}.
 */
final class Generator {
    static final int VERSION = 1;

    // The search is bounded by counts that follow from shapes, never by time, so that it ends alike everywhere.
    private static final long DRAWING_BUDGET = 400_000_000;
    // A few milliseconds. It does not grow with the exercise: a large one has fewer of its draws compared.
    private static final long RATING_BUDGET = 10_000_000;
    // How many entries a slip is followed through. The cost of following each to the end grows with the square.
    private static final int REACH = 16;
    private static final int WORK_PER_ELEMENT = 200;
    private static final int MOST_DRAWS = 3000;
    private static final int MOST_RATINGS = 300;
    private static final int MOST_PROBES = 24;
    private static final int CLEAN_DRAWS_TO_COMPARE = 3;

    /**
     * How much a draw reveals.
     *
     * @param exposed the pairs of a slip and a question that it gets wrong
     * @param distinct how many different wrong answers those are, which lets a diagnosis tell them apart
     */
    private record Rating(int exposed, int distinct) {
        boolean beats(Rating other) {
            return exposed != other.exposed ? exposed > other.exposed : distinct > other.distinct;
        }
    }

    private final Sheet sheet;
    private final List<Slip> slips;
    private final BitSet asked;
    private final long drawWork;
    private final long entryWork;
    private final int ratings;
    private @Nullable Rating attainable;
    private long spent;

    Generator(Sheet sheet) {
        this.sheet = sheet;
        slips = Slips.of(sheet);
        asked = Entry.indexes(sheet.asked().entries());
        drawWork = drawWork(sheet);
        entryWork = sheet.work() / sheet.entries().size();
        // On average, a slip reaches about a sixth of a sheet.
        int reach = Math.min(REACH, 1 + sheet.entries().size() / 6);
        long ratingWork = drawWork + entryWork * slips.size() * reach;
        ratings = (int) Math.max(2, Math.min(MOST_RATINGS, RATING_BUDGET / ratingWork));
    }

    /** Two workings, and decimal arithmetic for each element that is drawn. */
    private static long drawWork(Sheet sheet) {
        return 2 * sheet.work()
                + WORK_PER_ELEMENT
                        * sheet.graph().inputs().stream()
                                .mapToLong(input -> input.shape().size())
                                .sum();
    }

    /** An upper estimate of the work done so far. */
    long spent() {
        return spent;
    }

    /** The exact working of the variant that a request names. */
    static Working variant(Sheet sheet, VariantRequest request) {
        Integer version = request.generatorVersion();
        Object inputs = request.inputs();
        Long seed = request.variantSeed();
        if (inputs != null || sheet.ranges().isFixed()) {
            return given(sheet, inputs == null ? Map.of() : inputs);
        } else if (version != null && version != VERSION) {
            throw new Refusal(
                    Refusal.UNSUPPORTED_VERSION,
                    "There is no generator version " + version + ": this release has version " + VERSION
                            + ". Send the variant's inputs instead.");
        } else if (seed == null) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "This exercise has ranges, so it needs a variantSeed, or the inputs of a variant.");
        }
        return new Generator(sheet).draw(seed);
    }

    private static Working given(Sheet sheet, Object inputs) {
        Working working = new Working(sheet, sheet.ranges().given(inputs), Working.Carry.EXACT);
        String flaw = working.flaw();
        if (flaw != null) {
            throw new Refusal(Refusal.INVALID_INPUT, "These inputs make no exercise. " + flaw);
        }
        return working;
    }

    Working draw(long seed) {
        if (sheet.ranges().isFixed()) {
            return given(sheet, Map.of());
        }
        Rating goal = attainable();
        Random random = random(seed);
        Working best = null;
        Rating highest = new Rating(-1, 0);
        String flaw = "";
        int rated = 0;
        int clean = 0;
        long draws = Math.min(MOST_DRAWS, DRAWING_BUDGET / drawWork);
        for (int i = 0; i < draws && rated < ratings && clean < CLEAN_DRAWS_TO_COMPARE && goal.beats(highest); i++) {
            Working working = new Working(sheet, sheet.ranges().draw(random, name -> false), Working.Carry.EXACT);
            String found = flaw(working);
            if (found != null) {
                flaw = found;
                continue;
            }
            Rating rating = rate(working);
            rated++;
            clean += rating.exposed() >= goal.exposed() ? 1 : 0;
            if (rating.beats(highest)) {
                best = working;
                highest = rating;
            }
        }
        return best != null ? best : wander(random, draws, flaw);
    }

    /**
     * For tensors whose elements are rarely all fair at once: finds one fair draw, the same for every seed, and changes
     * one element at a time for as long as it stays fair.
     */
    private Working wander(Random random, long draws, String flaw) {
        Random common = random(0);
        Working fair = LongStream.range(0, draws)
                .mapToObj(i -> i % 2 == 0
                        ? sheet.ranges().drawFlat(common)
                        : sheet.ranges().draw(common, name -> false))
                .map(inputs -> new Working(sheet, inputs, Working.Carry.EXACT))
                .filter(working -> flaw(working) == null)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.INVALID_INPUT,
                        "No draw from these ranges makes a fair exercise. " + flaw + " Move or widen the ranges."));
        for (int i = 0; i < draws; i++) {
            Working next = new Working(sheet, sheet.ranges().changed(fair.inputs(), random), Working.Carry.EXACT);
            fair = flaw(next) == null ? next : fair;
        }
        return fair;
    }

    /** Random's sequence is fixed by its specification. Its first numbers are alike for near seeds, so these are mixed. */
    private static Random random(long seed) {
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
        return new Random(((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 16);
    }

    /**
     * The best that can be hoped for. Some slips are harmless at any values, such as forgetting a seed of 1. Values
     * between the steps meet no coincidences, so they show how many are not.
     */
    private Rating attainable() {
        if (attainable == null) {
            Set<String> continuous = sheet.graph().inputs().stream()
                    .filter(input -> sheet.plan().contributions(input) > 0)
                    .map(Node::id)
                    .collect(Collectors.toSet());
            Random random = random(0);
            Rating highest = null;
            for (int i = 0, rated = 0; i < ratings && rated < Math.min(MOST_PROBES, ratings / 2); i++) {
                Working working =
                        new Working(sheet, sheet.ranges().draw(random, continuous::contains), Working.Carry.EXACT);
                if (flaw(working) == null) {
                    Rating rating = rate(working);
                    highest = highest == null || rating.beats(highest) ? rating : highest;
                    rated++;
                }
            }
            attainable = highest == null ? new Rating(Integer.MAX_VALUE, 0) : highest;
        }
        return attainable;
    }

    private @Nullable String flaw(Working working) {
        spent += drawWork;
        String flaw = working.flaw();
        if (flaw != null) {
            return flaw;
        }
        // 0.1 · 3 − 0.3 misses the kink in float64, and hits it on paper.
        Working onPaper = new Working(
                sheet,
                working.inputs(),
                Working.Carry.rounding(sheet.tolerance().roundings().get(0)));
        return Stream.concat(working.kinks(), onPaper.kinks())
                .filter(this::isDrawn)
                .findFirst()
                .map(node -> node.id() + " lands on a kink, where it has no derivative.")
                .orElse(null);
    }

    private boolean isDrawn(Node node) {
        return sheet.graph().inputs().stream()
                .anyMatch(input -> sheet.ranges().isDrawn(input.id()) && sheet.dependsOn(node.index(), input.index()));
    }

    private Rating rate(Working exact) {
        int exposed = 0;
        Set<Long> answers = new HashSet<>();
        for (Slip slip : slips) {
            for (Working.Effect effect : exact.effects(slip, REACH)) {
                Entry entry = effect.entry();
                spent += entryWork;
                if (asked.get(entry.index()) && !sheet.tolerance().admits(effect.result(), exact.result(entry))) {
                    exposed++;
                    answers.add(fingerprint(entry, effect.result()));
                }
            }
        }
        return new Rating(exposed, answers.size());
    }

    /** Equal for answers to one question that differ only by float64 noise. */
    private static long fingerprint(Entry entry, NdArray answer) {
        long print = entry.index();
        for (double element : answer.elements()) {
            print = print * 0x9E3779B97F4A7C15L + Math.round(element * 1e6);
        }
        return print;
    }
}
