package org.stepgrad.engine.dataset;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's table. A column is named by its heading, or by its number counted from 1.
 *
 * @param csv the text of the file
 * @param path a file for the command line to read into {@code csv}; the engine opens none
 * @param label the column to predict; needed where the table does not show which it is
 * @param features the columns to learn from; all the others if absent
 * @param header whether the table starts with headings; found from the text if absent
 * @param decimal {@code .} or {@code ,}; found from the numbers if absent
 */
public record CsvSource(
        @Nullable String csv,
        @Nullable String path,
        @Nullable String label,
        @Nullable List<String> features,
        @Nullable Boolean header,
        @Nullable String decimal) {
    /** A table that needs no option. */
    public static CsvSource of(String csv) {
        return new CsvSource(csv, null, null, null, null, null);
    }

    /** The same, with the column to predict. */
    public CsvSource withLabel(String column) {
        return new CsvSource(csv, path, column, features, header, decimal);
    }

    /** The same, with the text of its file in place of the path. */
    public CsvSource withText(String text) {
        return new CsvSource(text, null, label, features, header, decimal);
    }
}
