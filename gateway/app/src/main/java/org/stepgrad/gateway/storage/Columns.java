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
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * How values are stored, alike on both databases: an {@link Instant} as a BIGINT of milliseconds, a {@link JsonNode} as
 * TEXT, an enumeration by name. {@code mapTo} makes any public record from the columns of its components' names.
 */
final class Columns {
    private Columns() {}

    static Jdbi configure(Jdbi jdbi) {
        return jdbi.registerArgument(new Times())
                .registerArgument(new Texts())
                .registerArgument(new Trees())
                .registerColumnMapper(Instant.class, (row, column, context) -> {
                    long millis = row.getLong(column);
                    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
                })
                .registerColumnMapper(JsonNode.class, (row, column, context) -> {
                    String json = row.getString(column);
                    return json == null ? null : Json.read(json.getBytes(UTF_8), JsonNode.class);
                })
                .registerRowMapper((RowMapperFactory) Columns::recordMapper)
                // By default a failure's message lists the statement's arguments, which would reach the log.
                .configure(
                        StatementExceptions.class,
                        failures -> failures.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }

    private static Optional<RowMapper<?>> recordMapper(Type type, ConfigRegistry config) {
        return type instanceof Class<?> named && named.isRecord()
                ? Optional.of(ConstructorMapper.of(named))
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

    private static final class Trees extends AbstractArgumentFactory<JsonNode> {
        Trees() {
            super(Types.VARCHAR);
        }

        @Override
        protected Argument build(JsonNode tree, ConfigRegistry config) {
            return (position, statement, context) -> statement.setString(position, new String(Json.write(tree), UTF_8));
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
