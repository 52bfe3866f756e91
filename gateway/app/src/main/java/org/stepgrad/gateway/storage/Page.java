package org.stepgrad.gateway.storage;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/**
 * A stretch of a list.
 *
 * @param total how many items the whole list has
 * @param next the offset of the following stretch, if there is one
 */
public record Page<T>(long total, @Nullable Long next, List<T> items) {
    public <R> Page<R> map(Function<T, R> change) {
        return new Page<>(total, next, items.stream().map(change).toList());
    }

    /** The stretch that a query's {@code offset} and {@code limit} ask for. */
    public record Window(int offset, int limit) {
        private static final int USUAL = 100;
        private static final int LONGEST = 1000;
        // Parsed JSON takes some twenty times its length, and every thread of the lane may hold a page.
        private static final int MOST_CHARACTERS = 1 << 20;

        public static Window of(@Nullable String offset, @Nullable String limit) {
            return new Window(
                    number("offset", offset, 0, 0, Integer.MAX_VALUE), number("limit", limit, USUAL, 1, LONGEST));
        }

        private static int number(String field, @Nullable String text, int usual, int least, int most) {
            if (text == null || text.isEmpty()) {
                return usual;
            }
            long value = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : -1;
            if (value < least || value > most) {
                throw Fields.invalid(
                        field, "takes a whole number from " + least + " to " + most + ", not " + Refusal.quoted(text));
            }
            return (int) value;
        }

        /**
         * Reads this stretch of a list, or less of it if its rows are large.
         *
         * @param size an SQL expression for a row's length in characters
         * @param rows the query from its FROM to before its ORDER BY
         */
        public <T> Page<T> read(
                Handle handle, Class<T> type, String size, String rows, String order, Consumer<Query> arguments) {
            Function<String, Query> query = sql -> {
                Query statement = handle.createQuery(sql);
                arguments.accept(statement);
                return statement;
            };
            String stretch = " " + rows + " ORDER BY " + order + " LIMIT :limit OFFSET " + offset;
            int fitting = 0;
            long characters = 0;
            for (long length : query.apply("SELECT " + size + stretch)
                    .bind("limit", limit)
                    .mapTo(long.class)
                    .list()) {
                if (characters < MOST_CHARACTERS) {
                    fitting++;
                    characters += length;
                }
            }
            List<T> items = query.apply("SELECT *" + stretch)
                    .bind("limit", fitting)
                    .mapTo(type)
                    .list();
            long total =
                    query.apply("SELECT COUNT(*) " + rows).mapTo(long.class).one();
            long end = (long) offset + items.size();
            return new Page<>(total, end < total ? end : null, items);
        }
    }
}
