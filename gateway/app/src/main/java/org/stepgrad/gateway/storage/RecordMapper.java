package org.stepgrad.gateway.storage;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementContext;

/** Makes a record from a row. Jdbi's own mapper parses the constructor's annotations anew for every query. */
record RecordMapper(Constructor<?> constructor, List<Column> columns) implements RowMapper<Object> {
    private record Column(String name, Type type) {}

    private static final ClassValue<RecordMapper> KNOWN = new ClassValue<>() {
        @Override
        protected RecordMapper computeValue(Class<?> type) {
            List<RecordComponent> components = Arrays.asList(type.getRecordComponents());
            try {
                return new RecordMapper(
                        type.getConstructor(components.stream()
                                .map(RecordComponent::getType)
                                .toArray(Class<?>[]::new)),
                        components.stream()
                                .map(component -> new Column(
                                        component
                                                .getName()
                                                .replaceAll("\\p{Upper}", "_$0")
                                                .toLowerCase(Locale.ROOT),
                                        component.getGenericType()))
                                .toList());
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(type + " is not public", e);
            }
        }
    };

    static RecordMapper of(Class<?> type) {
        return KNOWN.get(type);
    }

    @Override
    public Object map(ResultSet row, StatementContext context) throws SQLException {
        Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            Column column = columns.get(i);
            values[i] = context.findColumnMapperFor(column.type).orElseThrow().map(row, column.name, context);
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A stored row makes no " + constructor.getName(), e);
        }
    }
}
