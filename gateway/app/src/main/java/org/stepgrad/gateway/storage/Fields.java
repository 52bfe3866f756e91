package org.stepgrad.gateway.storage;

import java.text.Normalizer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Body;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Reads the parts of a request that will be stored. */
public final class Fields {
    private static final int LONGEST_BODY = 1 << 20;
    private static final int LONGEST_VALUE = 256 << 10;
    private static final int LONGEST_NAME = 400;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029]");
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\h\\v\\uFEFF\\u200B]+|[\\h\\v\\uFEFF\\u200B]+$");

    private Fields() {}

    public static <T> T body(Body json, Class<T> type) {
        if (json.length() > LONGEST_BODY) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "The body has " + json.length() + " bytes. The limit for this call is " + LONGEST_BODY + ".");
        }
        return json.read(type);
    }

    /** A value as it will be read back, so that it compares equal to its stored form. */
    public static <T> T storable(String field, T value, Class<T> type) {
        byte[] json = Json.write(value);
        if (json.length > LONGEST_VALUE) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "'" + field + "' has " + json.length + " bytes. The limit is " + LONGEST_VALUE + ".");
        }
        return Json.read(json, type);
    }

    /** The time, as exactly as it is stored. */
    public static Instant now() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    /** A title, a name or an id in one spelling, so that a stray space or a decomposed accent makes no second learner. */
    public static String name(String field, String text) {
        if (text.length() > LONGEST_NAME) {
            throw invalid(field, "has more than " + LONGEST_NAME + " characters");
        }
        String name = Normalizer.normalize(OUTER_SPACE.matcher(text).replaceAll(""), Normalizer.Form.NFC);
        if (name.isEmpty()) {
            throw invalid(field, "is empty");
        }
        if (UNPRINTABLE.matcher(name).find()) {
            throw invalid(field, "has a control character");
        }
        return name;
    }

    public static @Nullable String optionalName(String field, @Nullable String text) {
        return text == null ? null : name(field, text);
    }

    /** A time with its offset. Without one, a deadline would depend on where the server stands. */
    public static @Nullable Instant time(String field, @Nullable String text) {
        if (text == null) {
            return null;
        }
        try {
            OffsetDateTime time = OffsetDateTime.parse(text.strip().replaceFirst(" ", "T"));
            if (time.getYear() < 1970 || time.getYear() > 9999) {
                throw invalid(field, "must lie in the years 1970 to 9999");
            }
            return Instant.ofEpochMilli(time.toInstant().toEpochMilli());
        } catch (DateTimeParseException e) {
            throw invalid(
                    field,
                    "takes a date, a time and an offset, such as 2030-06-30T23:59:00+02:00, not "
                            + Refusal.quoted(text));
        }
    }

    public static Refusal invalid(String field, String complaint) {
        return new Refusal(Refusal.INVALID_ARGUMENT, "'" + field + "' " + complaint + ".");
    }
}
