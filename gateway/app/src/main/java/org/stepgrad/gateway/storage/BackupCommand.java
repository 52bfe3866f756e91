package org.stepgrad.gateway.storage;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code stepgrad backup} command. */
@Command(
        name = "backup",
        description =
                "Copies the SQLite database into a new folder, which is a data folder. The server may be running.")
public final class BackupCommand extends StorageCommand implements Runnable {
    @Parameters(paramLabel = "FOLDER", description = "The folder to make.")
    Path folder = Path.of("");

    @Override
    public void run() {
        try (Database database = database()) {
            database.copyTo(folder);
        }
        out().println("Copied the database into " + folder
                + ". To restore it, stop the server and put that folder in the data folder's place.");
    }
}
