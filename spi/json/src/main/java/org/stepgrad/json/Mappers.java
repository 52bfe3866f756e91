package org.stepgrad.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import org.stepgrad.spi.document.Tensor;

/** What the mapping of documents and the mapping of requests have in common. */
final class Mappers {
    // Far above any tensor's rank or any rule's depth, and low enough for every reader and printer to recurse.
    private static final int DEEPEST_NESTING = 128;

    private Mappers() {}

    /** @param mostTokens bounds memory where the length cannot: two bytes of JSON may become sixty on the heap */
    static JsonMapper.Builder builder(long mostTokens) {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION, StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                // Unlike Double.toString, this writes the same digits on every JDK.
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                // Python writes NaN and Infinity without quotes.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST_NESTING)
                        .maxTokenCount(mostTokens)
                        .build())
                .build();
        return JsonMapper.builder(factory)
                .addModule(new RecordFields())
                .addModule(new SimpleModule("tensors")
                        .addSerializer(Tensor.class, new TensorJson.Writer())
                        .addDeserializer(Tensor.class, new TensorJson.Reader()))
                .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .enable(
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    }
}
