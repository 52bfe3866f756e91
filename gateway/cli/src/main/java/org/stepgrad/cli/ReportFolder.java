package org.stepgrad.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.stepgrad.spi.Refusal;

/** A folder that does not exist yet, and that appears with all its files or not at all. */
final class ReportFolder {
    private final Path given;
    private final Path folder;

    /** Refuses a place that is taken or cannot be written, so that no training is wasted on it. */
    ReportFolder(Path given) {
        this.given = given;
        this.folder = given.toAbsolutePath();
        requireFree();
        Path above = folder;
        while (above.getParent() != null && !Files.exists(above, LinkOption.NOFOLLOW_LINKS)) {
            above = above.getParent();
        }
        if (!Files.isDirectory(above) || !Files.isWritable(above)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    given + " cannot be created: " + above + " is not a folder that can be written to.");
        }
    }

    private void requireFree() {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    given + " already exists, and a report replaces nothing. Choose a new name.");
        }
    }

    void write(Map<String, byte[]> files) throws IOException {
        Path parent = Objects.requireNonNull(folder.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path draft = Files.createDirectory(parent.resolve(".stepgrad-" + UUID.randomUUID()));
        // After a failure or Ctrl+C these go in reverse order. After the move they name nothing.
        draft.toFile().deleteOnExit();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = draft.resolve(file.getKey());
            path.toFile().deleteOnExit();
            Files.write(path, file.getValue());
        }
        requireFree();
        Files.move(draft, folder);
    }
}
