package org.stepgrad.gateway.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Type;
import java.sql.Types;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * How values are stored, alike on both databases: an {@link Instant} as a BIGINT of milliseconds, a {@link JsonNode} or a
 * record as TEXT in JSON, an enumeration by name. {@code mapTo} makes any public record from the columns of its components' names.
 */
public final class Columns {
    private Columns() {}

    static Jdbi configure(Jdbi jdbi) {
        return jdbi.registerArgument(new Times())
                .registerArgument(new Texts())
                .registerArgument((ArgumentFactory) Columns::jsonArgument)
                .registerColumnMapper(Instant.class, (row, column, context) -> {
                    long millis = row.getLong(column);
                    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
                })
                .registerColumnMapper((ColumnMapperFactory) (type, config) ->
                        type instanceof Class<?> named && isJson(named) ? Optional.of(json(named)) : Optional.empty())
                .registerRowMapper((RowMapperFactory) Columns::recordMapper)
                // By default a failure's message lists the statement's arguments, which would reach the log.
                .configure(
                        StatementExceptions.class,
                        failures -> failures.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }

    /** Reads a query's only column as JSON. */
    public static <T> ColumnMapper<T> json(Class<T> type) {
        return (row, column, context) -> {
            String json = row.getString(column);
            try {
                return json == null ? null : Json.read(json.getBytes(UTF_8), type);
            } catch (Refusal e) {
                // It is no fault of the request.
                throw new IllegalStateException("A stored " + type.getSimpleName() + " cannot be read", e);
            }
        };
    }

    private static boolean isJson(Class<?> type) {
        return type.isRecord() || JsonNode.class.isAssignableFrom(type);
    }

    private static Optional<Argument> jsonArgument(Type type, @Nullable Object value, ConfigRegistry config) {
        if (!(type instanceof Class<?> named && isJson(named))) {
            return Optional.empty();
        }
        String json = value == null ? null : new String(Json.write(value), UTF_8);
        return Optional.of((position, statement, context) -> statement.setString(position, json));
    }

    private static Optional<RowMapper<?>> recordMapper(Type type, ConfigRegistry config) {
        return type instanceof Class<?> named && named.isRecord()
                ? Optional.of(RecordMapper.of(named))
                : Optional.empty();
    }

    private static final class Times extends AbstractArgumentFactory<Instant> {
        Times() {
            super(Types.BIGINT);
        }

        @Override
        protected Argument build(Instant time, ConfigRegistry config) {
            return (position, statement, context) -> statement.setLong(position, time.toEpochMilli());
        }
    }

    /** PostgreSQL cannot hold a NUL, so neither database is given one. */
    private static final class Texts extends AbstractArgumentFactory<String> {
        Texts() {
            super(Types.VARCHAR);
        }

        @Override
        protected Argument build(String text, ConfigRegistry config) {
            if (text.indexOf(0) >= 0) {
                throw new Refusal(Refusal.INVALID_ARGUMENT, "The request has a NUL character in a name or an id.");
            }
            return (position, statement, context) -> statement.setString(position, text);
        }
    }
}
