package org.stepgrad.render;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.stepgrad.spi.Refusal;

/** Runs a plugin's code on threads that the caller can walk away from, and bounds what it writes. */
final class PluginGuard {
    private static final System.Logger LOG = System.getLogger(PluginGuard.class.getName());

    /** A plugin's way of printing one document. */
    interface Printing {
        void to(OutputStream out) throws IOException;
    }

    /** The plugin threw. The message continues a sentence about the plugin. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(Throwable thrown) {
            super(describe(thrown), thrown);
        }

        private static String describe(Throwable thrown) {
            Throwable cause = thrown instanceof ServiceConfigurationError && thrown.getCause() != null
                    ? thrown.getCause()
                    : thrown;
            if (cause instanceof NoClassDefFoundError && cause.getCause() instanceof ClassNotFoundException missing) {
                return "lacks the class " + missing.getMessage();
            }
            String message = Objects.requireNonNullElse(cause.getMessage(), "");
            return "threw " + cause.getClass().getSimpleName()
                    + (message.isEmpty() ? "" : " (" + message.substring(0, Math.min(message.length(), 300)) + ")");
        }
    }

    private final ClassLoader loader;
    private final RenderLimits limits;
    private final Set<Thread> overrunning = ConcurrentHashMap.newKeySet();
    private volatile long suspendedUntil = System.nanoTime();

    PluginGuard(ClassLoader loader, RenderLimits limits) {
        this.loader = loader;
        this.limits = limits;
    }

    byte[] render(String id, Printing printing) {
        // A thread cannot be killed. Starting no more while one spins bounds the processor time that a plugin can take.
        overrunning.removeIf(thread -> !thread.isAlive());
        if (!overrunning.isEmpty() || System.nanoTime() - suspendedUntil < 0) {
            throw new Refusal(
                    Renderers.RENDERER_SUSPENDED,
                    "The renderer " + id + " is out of service, because it ran past its time limit.");
        }
        BoundedOutput out = new BoundedOutput(limits.outputBytes());
        try {
            call(() -> {
                printing.to(out);
                return out;
            });
        } catch (Refusal e) {
            if (!out.overflowed()) {
                throw e;
            }
        } catch (Failure e) {
            if (!out.overflowed()) {
                LOG.log(System.Logger.Level.WARNING, "The renderer " + id + " failed", e.getCause());
                throw new Refusal(Renderers.RENDERER_FAILED, "The renderer " + id + " " + e.getMessage() + ".");
            }
        } catch (TimeoutException e) {
            out.discard();
            suspendedUntil = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(limits.suspensionMillis());
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The renderer " + id + " ran past its time limit and is out of service");
            throw new Refusal(
                    Renderers.RENDERER_TIMEOUT,
                    "The renderer " + id + " did not finish within " + limits.timeoutMillis() + " ms.");
        }
        if (out.overflowed()) {
            throw new Refusal(
                    Renderers.RENDERER_FAILED,
                    "The renderer " + id + " wrote more than the limit of " + limits.outputBytes() + " bytes.");
        }
        return out.bytes();
    }

    /** Waits out the time limit even if the caller is interrupted, so that no thread is left running unwatched. */
    <T> T call(Callable<T> work) throws Failure, TimeoutException {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    try {
                        result.complete(work.call());
                    } catch (Throwable thrown) {
                        result.completeExceptionally(thrown instanceof Refusal ? thrown : new Failure(thrown));
                    }
                },
                "plugin " + loader.getName());
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        thread.start();
        try {
            return result.orTimeout(limits.timeoutMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Failure failure) {
                throw failure;
            }
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            overrunning.add(thread);
            thread.interrupt();
            throw new TimeoutException();
        }
    }
}
