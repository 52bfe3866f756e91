package org.stepgrad.cli;

import java.io.PrintWriter;
import java.util.function.LongSupplier;
import org.stepgrad.engine.training.TrainingRun;
import org.stepgrad.spi.notation.NumberFormatter;

/** One line of a terminal that shows how far a run is, and is wiped when the run ends. */
final class ProgressLine implements TrainingRun.Progress, AutoCloseable {
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final int BAR = 24;
    private static final NumberFormatter NUMBERS = new NumberFormatter(4);

    private final PrintWriter err;
    private final boolean terminal;
    private final long steps;
    private final LongSupplier clock;
    private long shownAt;
    private int width;

    ProgressLine(PrintWriter err, boolean terminal, long steps, LongSupplier clock) {
        this.err = err;
        this.terminal = terminal;
        this.steps = steps;
        this.clock = clock;
    }

    @Override
    public void reached(long step, double loss) {
        if (terminal && (step == 0 || clock.getAsLong() - shownAt >= INTERVAL_NANOS)) {
            shownAt = clock.getAsLong();
            int done = (int) (BAR * step / Math.max(1, steps));
            show("[" + "#".repeat(done) + " ".repeat(BAR - done) + "] step " + step + " of " + steps + ", loss "
                    + NUMBERS.text(loss));
        }
    }

    private void show(String line) {
        width = Math.max(width, line.length());
        err.print(line + " ".repeat(width - line.length()) + "\r");
        err.flush();
    }

    @Override
    public void close() {
        if (width > 0) {
            show("");
        }
    }
}
