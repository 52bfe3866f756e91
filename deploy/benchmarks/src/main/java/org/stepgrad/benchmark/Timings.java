package org.stepgrad.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The milliseconds that some calls took, in order of size. */
final class Timings {
    private final double[] milliseconds;

    Timings(DoubleStream milliseconds) {
        this.milliseconds = milliseconds.sorted().toArray();
    }

    /** Repeats a job for a while, and at least some times. Only the calls are timed, not their preparation. */
    static Timings of(Way way, Job job, Duration duration, int least) {
        DoubleStream.Builder times = DoubleStream.builder();
        long end = System.nanoTime() + duration.toNanos();
        for (int calls = 0; calls < least || System.nanoTime() < end; calls++) {
            try {
                Runnable call = way.prepare(job);
                long start = System.nanoTime();
                call.run();
                times.add((System.nanoTime() - start) / 1e6);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new Timings(times.build());
    }

    DoubleStream stream() {
        return Arrays.stream(milliseconds);
    }

    double median() {
        return milliseconds[milliseconds.length / 2];
    }

    int count() {
        return milliseconds.length;
    }

    /** The time that this share of the calls stayed under, to two significant digits. */
    String percentile(double share) {
        return rounded(milliseconds[(int) (share * milliseconds.length)]);
    }

    static String rounded(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(2))
                .stripTrailingZeros()
                .toPlainString();
    }
}
