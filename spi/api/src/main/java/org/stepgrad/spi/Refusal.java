package org.stepgrad.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that cannot be served as it stands, with its cause in the user's terms. It becomes a problem reply. */
public final class Refusal extends RuntimeException {
    /** The text is not a program. */
    public static final String SYNTAX_ERROR = "syntax_error";
    /** A name has no value. */
    public static final String UNKNOWN_NAME = "unknown_name";
    /** A call names no operation. */
    public static final String UNKNOWN_FUNCTION = "unknown_function";
    /** The text has two readings. */
    public static final String AMBIGUOUS = "ambiguous";
    /** Operands do not fit each other. */
    public static final String SHAPE_MISMATCH = "shape_mismatch";
    /** An argument, a request field or an option has a value that it cannot take. */
    public static final String INVALID_ARGUMENT = "invalid_argument";
    /** An input's value cannot be read. */
    public static final String INVALID_INPUT = "invalid_input";
    /** The request is past a stated limit. */
    public static final String LIMIT_EXCEEDED = "limit_exceeded";
    /** No renderer has this id. */
    public static final String UNKNOWN_RENDERER = "unknown_renderer";
    /** A posted document breaks its schema or contradicts itself. */
    public static final String INVALID_DOCUMENT = "invalid_document";
    /** A document has a major version that the reader does not know. */
    public static final String UNSUPPORTED_VERSION = "unsupported_version";

    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 60;

    /**
     * A stretch of the user's text. Lines and columns count from 1, in code points, and the end is exclusive.
     *
     * @param source the request field that holds the text, such as {@code expression} or {@code inputs}
     * @param label what to write under the stretch; may be empty
     */
    public record Mark(String source, int line, int column, int endLine, int endColumn, String label) {}

    private final String code;
    private final transient List<Mark> marks;
    private final @Nullable String fix;
    private final transient List<String> missing;

    /** A refusal that points at no place. */
    public Refusal(String code, String detail) {
        this(code, detail, List.of(), null, List.of());
    }

    /** A refusal with every part given. */
    public Refusal(String code, String detail, List<Mark> marks, @Nullable String fix, List<String> missing) {
        super(detail, null, false, false);
        this.code = code;
        this.marks = List.copyOf(marks);
        this.fix = fix;
        this.missing = List.copyOf(missing);
    }

    /** A user's text in quotes, cut to a length that a message can carry. */
    public static String quoted(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= LONGEST_QUOTE;
        return "'" + (fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...") + "'";
    }

    /** The stable code that programs switch on. */
    public String code() {
        return code;
    }

    /** The cause, and what to do about it. */
    public String detail() {
        return String.valueOf(getMessage());
    }

    /** The places to mark. The first is the error's own line and column. */
    public List<Mark> marks() {
        return marks;
    }

    /** Text to put in place of the first mark, where the fix is plain. */
    public @Nullable String fix() {
        return fix;
    }

    /** Every name that still needs a value. */
    public List<String> missing() {
        return missing;
    }
}
