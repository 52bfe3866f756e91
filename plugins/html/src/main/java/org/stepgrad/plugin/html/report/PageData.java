package org.stepgrad.plugin.html.report;

import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.training.Boundary;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;
import org.stepgrad.views.training.Overview;

/**
 * Writes a document's frames as JSON that is safe inside a script element. Records go field for field, a formula goes as its
 * text, and a tensor or its statistics as an index into {@code arrays}: float64 in Base64, which is exact, half the length
 * of decimals and far quicker to write.
 */
final class PageData {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final Options options;
    private final FormulaPrinter formulas;
    private final Writer out;
    private final StringBuilder json = new StringBuilder();
    // The data of a full batch is the same in every frame.
    private final Map<String, Integer> arrays = new LinkedHashMap<>();

    PageData(Options options, Writer out) {
        this.options = options;
        this.formulas = Overview.printer(options.notation());
        this.out = out;
    }

    void write(Training document) throws IOException {
        json.append('{');
        field("precision", options.integer(Option.PRECISION));
        field("omissions", Overview.OMISSIONS);
        field("run", document.run());
        field("names", document.names());
        json.append(",\"frames\":[");
        for (int i = 0; i < document.frames().size(); i++) {
            out.append(json).append(i == 0 ? "" : ",");
            json.setLength(0);
            value(document.frames().get(i));
        }
        out.append(json).append("],\"arrays\":[");
        String separator = "\"";
        for (String array : arrays.keySet()) {
            out.append(separator).append(array).append('"');
            separator = ",\"";
        }
        out.append("]}");
    }

    private void field(String name, @Nullable Object value) {
        if (value != null) {
            separate();
            text(name);
            json.append(':');
            value(value);
        }
    }

    private void separate() {
        char last = json.charAt(json.length() - 1);
        if (last != '{' && last != '[') {
            json.append(',');
        }
    }

    private void value(Object value) {
        if (value instanceof Double number) {
            json.append(Double.isFinite(number) ? number.toString() : "\"" + number + "\"");
        } else if (value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof Tensor tensor) {
            double[] elements = new double[tensor.size()];
            Arrays.setAll(elements, tensor::get);
            array(elements);
        } else if (value instanceof Statistics of) {
            array(of.count(), of.minimum(), of.maximum(), of.mean(), of.rms(), of.zeros());
        } else if (value instanceof Formula formula) {
            text(formulas.print(formula));
        } else if (value instanceof List<?> list) {
            json.append('[');
            for (Object item : list) {
                separate();
                value(item);
            }
            json.append(']');
        } else if (value instanceof Map<?, ?> map) {
            json.append('{');
            new TreeMap<>(map).forEach((key, item) -> field(key.toString(), item));
            json.append('}');
        } else if (value instanceof Record record) {
            fields(record);
        } else {
            text(value instanceof Observation.Role role ? role.id() : value.toString());
        }
    }

    private void fields(Record record) {
        json.append('{');
        for (RecordComponent component : COMPONENTS.get(record.getClass())) {
            try {
                field(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The document's records are public", e);
            }
        }
        if (record instanceof Boundary boundary) {
            Tensor outputs = boundary.outputs();
            field("shape", List.of(outputs.length(0), outputs.length(1), outputs.length(2)));
        }
        json.append('}');
    }

    private void array(double... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(numbers);
        json.append(arrays.computeIfAbsent(Base64.getEncoder().encodeToString(bytes.array()), added -> arrays.size()));
    }

    private void text(String text) {
        json.append('"');
        int plain = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || next > '~' || next == '"' || next == '\\' || next == '<' || next == '>' || next == '&') {
                json.append(text, plain, i).append("\\u").append(HexFormat.of().toHexDigits(next));
                plain = i + 1;
            }
        }
        json.append(text.substring(plain)).append('"');
    }
}
