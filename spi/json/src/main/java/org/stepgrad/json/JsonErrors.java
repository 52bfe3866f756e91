package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.PropertyBindingException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/**
 * Puts Jackson's failures into the terms of whoever wrote the JSON, with no Java names.
 *
 * @param subject "request" or "document"
 * @param malformed the code for text that is not JSON
 * @param misfit the code for JSON of the wrong form
 */
record JsonErrors(String subject, String malformed, String misfit) {
    private static final int LONGEST_REASON = 200;

    Refusal explain(IOException failure) {
        Throwable cause = failure;
        while (cause instanceof JsonMappingException
                && (cause.getCause() instanceof IOException || cause.getCause() instanceof Refusal)) {
            cause = cause.getCause();
        }
        if (cause instanceof Refusal refusal) {
            return refusal;
        }
        // Jackson blames the Java type, and not the JSON, for a string that stands in the place of an array.
        if (cause instanceof InvalidDefinitionException definition
                && !definition.getOriginalMessage().contains("to deserialize from")) {
            throw new IllegalStateException(definition);
        }
        if (cause instanceof StreamConstraintsException limit) {
            String reason = limit.getOriginalMessage().replaceAll(", from `.*`", "");
            return new Refusal(Refusal.LIMIT_EXCEEDED, "The " + subject + " is too large. " + reason + ".");
        }
        if (!(cause instanceof JsonProcessingException error)) {
            return new Refusal(malformed, "The " + subject + " is not JSON: it is not Unicode text.");
        }
        if (error instanceof JsonMappingException || error instanceof InputCoercionException) {
            return at(error, misfit, misfitText(error));
        }
        return at(error, malformed, "The " + subject + " is not valid JSON: " + reason(error) + ".");
    }

    Refusal empty() {
        return new Refusal(malformed, "The " + subject + " is empty. It must be a JSON object.");
    }

    Refusal notAnObject() {
        return new Refusal(misfit, "The " + subject + " must be a JSON object.");
    }

    Refusal tooLong(long limit) {
        return new Refusal(
                Refusal.LIMIT_EXCEEDED, "The " + subject + " is longer than the limit of " + limit + " bytes.");
    }

    private String misfitText(JsonProcessingException error) {
        JsonStreamContext place = error.getProcessor() instanceof JsonParser parser ? parser.getParsingContext() : null;
        String path = path(place);
        String field = path.isEmpty() ? "The " + subject : "The field " + Refusal.quoted(path);
        if (error instanceof PropertyBindingException unknown) {
            String known = Objects.requireNonNullElse(unknown.getKnownPropertyIds(), List.of()).stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(Collectors.joining(", "));
            return "The " + subject + " has no field " + Refusal.quoted(path) + ". The fields there are: " + known
                    + ".";
        }
        if (error instanceof InvalidNullException absent) {
            // The parser stands on a null that is there, and after the object that lacks a field.
            String name = absent.getPropertyName() == null
                    ? ""
                    : absent.getPropertyName().getSimpleName();
            return path.matches("(?s)(.*\\.)?" + Pattern.quote(name) + "([.\\[][^.]*)?") || name.isEmpty()
                    ? field + " cannot be null."
                    : field + " needs the field " + Refusal.quoted(name) + ".";
        }
        if (error instanceof Misfit) {
            return field + " " + error.getOriginalMessage() + ".";
        }
        if (error instanceof InvalidDefinitionException definition && definition.getType() != null) {
            return field + " must be " + expected(definition.getType().getRawClass()) + ".";
        }
        if (error instanceof InputCoercionException) {
            return field + " is out of range.";
        }
        if (error.getOriginalMessage().startsWith("Trailing token")) {
            return "The " + subject + " goes on after its closing brace.";
        }
        return error instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? field + " must be " + expected(mismatch.getTargetType()) + "."
                : field + " has a value that it cannot take.";
    }

    private static String path(@Nullable JsonStreamContext place) {
        StringBuilder path = new StringBuilder();
        for (JsonStreamContext level = place; level != null; level = level.getParent()) {
            if (level.inArray() && level.hasCurrentIndex()) {
                path.insert(0, "[" + level.getCurrentIndex() + "]");
            } else if (level.hasCurrentName()) {
                path.insert(0, "." + level.getCurrentName());
            }
        }
        return path.substring(path.indexOf(".") == 0 ? 1 : 0);
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(" or "));
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return switch (type.getSimpleName()) {
            case "String" -> "a string";
            case "int", "Integer", "long", "Long" -> "a whole number";
            case "double", "Double" -> "a number";
            case "boolean", "Boolean" -> "true or false";
            default -> "an object";
        };
    }

    private static String reason(JsonProcessingException error) {
        String message = error.getOriginalMessage();
        if (error instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "it ends too early";
        }
        // What follows these marks is advice on configuring Jackson.
        String reason = message.replaceAll(
                "(?s)( \\(for \\w+ starting at| \\(not recognized as one|: enable `| \\(consider enabling).*| \\(code \\d+[^)]*\\)",
                "");
        return reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason;
    }

    private Refusal at(JsonProcessingException error, String code, String detail) {
        JsonLocation place = error.getLocation();
        if (place == null || place.getLineNr() < 1) {
            return new Refusal(code, detail);
        }
        int column = Math.max(1, place.getColumnNr());
        return new Refusal(
                code,
                detail,
                List.of(new Refusal.Mark(subject, place.getLineNr(), column, place.getLineNr(), column + 1, "")),
                null,
                List.of());
    }
}
