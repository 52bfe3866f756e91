package org.stepgrad.http;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/**
 * Temporary files for large bodies and replies in transit, so that a slow client holds neither memory nor a thread.
 * One {@link Requester} may take half of the room.
 */
@Singleton
public final class Spool {
    /** Bytes to read or write at once. A channel keeps a direct buffer of this size for each thread. */
    static final int PIECE = 256 << 10;
    // Enough for the longest reply at 2 Mbit/s.
    private static final Duration TRANSFER_TIME = Duration.ofMinutes(5);

    /** The setting {@code stepgrad.spool.bytes}. */
    public record Size(long bytes) {
        public static final Size DEFAULT = new Size(2L << 30);
    }

    private final long room;
    private final Map<Object, Long> held = new HashMap<>();
    private long total;

    Spool(Config config) {
        room = Settings.read("stepgrad.spool", Size.DEFAULT, name -> config.getOptionalValue(name, String.class))
                .bytes();
    }

    /** A file that lasts as long as the request. The connection is closed if the transfer takes too long. */
    File open(RoutingContext request, BooleanSupplier transferred) {
        File file = open(Requester.current());
        long timer = request.vertx().setTimer(TRANSFER_TIME.toMillis(), late -> {
            if (!transferred.getAsBoolean()) {
                request.request().connection().close();
            }
        });
        Runnable end = () -> {
            request.vertx().cancelTimer(timer);
            file.close();
        };
        if (request.response().closed()) {
            end.run();
        } else {
            request.addEndHandler(ended -> end.run());
        }
        return file;
    }

    File open(Object requester) {
        try {
            // On Unix this removes the file's name at once, so nothing outlives a killed process.
            return new File(
                    requester,
                    FileChannel.open(Files.createTempFile("stepgrad", ".spool"), READ, WRITE, DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private synchronized void take(Object requester, long bytes) {
        if (total + bytes > room || held.getOrDefault(requester, 0L) + bytes > room / 2) {
            throw full();
        }
        total += bytes;
        held.merge(requester, bytes, Long::sum);
    }

    private synchronized void giveBack(Object requester, long bytes) {
        total -= bytes;
        held.computeIfPresent(requester, (same, before) -> before == bytes ? null : before - bytes);
    }

    private static Refusal full() {
        return new Refusal(Problem.OVERLOADED, "Too many large requests and replies are under way. Try again shortly.");
    }

    private static Refusal unwritable(IOException failure) {
        if (!(failure instanceof ClosedChannelException)) {
            Logger.getLogger(Spool.class)
                    .warnf("Nothing can be spooled in %s: %s", System.getProperty("java.io.tmpdir"), failure);
        }
        return full();
    }

    /** One body or reply. */
    final class File {
        private final Object requester;
        private final FileChannel channel;
        private int length;

        private File(Object requester, FileChannel channel) {
            this.requester = requester;
            this.channel = channel;
        }

        synchronized int length() {
            return length;
        }

        void append(byte[] bytes) {
            try {
                grow(bytes.length);
                for (int done = 0; done < bytes.length; ) {
                    done += channel.write(ByteBuffer.wrap(bytes, done, Math.min(PIECE, bytes.length - done)));
                }
            } catch (IOException e) {
                throw unwritable(e);
            }
        }

        private synchronized void grow(int bytes) throws ClosedChannelException {
            if (!channel.isOpen()) {
                throw new ClosedChannelException();
            }
            take(requester, bytes);
            length += bytes;
        }

        byte[] read(int offset, int count) {
            byte[] bytes = new byte[count];
            try {
                for (int done = 0; done < count; ) {
                    int read = channel.read(ByteBuffer.wrap(bytes, done, Math.min(PIECE, count - done)), offset + done);
                    if (read < 0) {
                        throw new EOFException();
                    }
                    done += read;
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes;
        }

        synchronized void close() {
            giveBack(requester, length);
            length = 0;
            try {
                channel.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
