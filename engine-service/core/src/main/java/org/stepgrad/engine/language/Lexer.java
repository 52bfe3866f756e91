package org.stepgrad.engine.language;

import java.text.Normalizer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.NumberFormatter;

/** Finds the token at an offset. It keeps no state, so a reader can look ahead and go back. */
final class Lexer {
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

    private final Source source;
    private final String text;
    private final TexCommands tex;

    Lexer(Source source) {
        this.source = source;
        this.text = source.text();
        this.tex = new TexCommands(source);
    }

    Token at(int offset) {
        int start = afterSpace(offset);
        boolean spaced = start > offset;
        if (start == text.length()) {
            return new Token(Kind.END, "", start, start, spaced);
        }
        int point = text.codePointAt(start);
        if (isDigit(start) || (point == '.' && isDigit(start + 1))) {
            return token(Kind.NUMBER, start, numberEnd(start), spaced);
        } else if (Names.starts(point)) {
            return name(start, spaced);
        }
        Token symbol = symbol(start, spaced);
        return symbol != null ? symbol : unusual(point, start, spaced);
    }

    private Token name(int start, boolean spaced) {
        int end = Names.end(text, start);
        if (end - start > Names.LONGEST) {
            throw source.refusal(
                    Refusal.LIMIT_EXCEEDED,
                    new Placed.Place(start, end),
                    "A name may have at most " + Names.LONGEST + " characters.");
        }
        return end - start > 1 && text.startsWith("_{", end - 1) && tex.hasSubscript(end - 1)
                ? tex.subscripted(text.substring(start, end - 1), start, end - 1, spaced)
                : new Token(Kind.NAME, text.substring(start, end), start, end, spaced);
    }

    private int afterSpace(int offset) {
        int at = offset;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == '#') {
                at = lineEnd(at);
            } else if (next == '\\' && (charAt(at + 1) == '\n' || charAt(at + 1) == '\r')) {
                at += text.startsWith("\r\n", at + 1) ? 3 : 2;
            } else if (next == '\\' || next == '$') {
                int after = tex.afterSpace(at);
                if (after == at) {
                    break;
                }
                at = after;
            } else if (next == ' '
                    || next == '\t'
                    || (next >= 0x80 && (Character.isSpaceChar(next) || Character.getType(next) == Character.FORMAT))) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    int lineEnd(int offset) {
        int at = offset;
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private char charAt(int offset) {
        return offset < text.length() ? text.charAt(offset) : '\0';
    }

    private boolean isDigit(int offset) {
        return charAt(offset) >= '0' && charAt(offset) <= '9';
    }

    private int digitsEnd(int offset) {
        int at = offset;
        while (isDigit(at)) {
            at++;
        }
        return at;
    }

    /** A number is read as far as it goes: {@code 2e-3x} is 0.002 and then x. */
    private int numberEnd(int start) {
        int end = digitsEnd(start);
        if (charAt(end) == '.' && charAt(end + 1) != '.') {
            end = digitsEnd(end + 1);
        }
        if (charAt(end) == 'e' || charAt(end) == 'E') {
            int digits = "+-−".indexOf(charAt(end + 1)) >= 0 ? end + 2 : end + 1;
            end = isDigit(digits) ? digitsEnd(digits) : end;
        }
        return end;
    }

    private Token token(Kind kind, int start, int end, boolean spaced) {
        return new Token(kind, text.substring(start, end).replace('−', '-'), start, end, spaced);
    }

    private Token string(int start, boolean spaced) {
        String closers = "\"“".indexOf(text.charAt(start)) >= 0 ? "\"”" : "'’";
        for (int end = start + 1; charAt(end) >= ' '; end++) {
            if (closers.indexOf(text.charAt(end)) >= 0) {
                return new Token(Kind.STRING, text.substring(start + 1, end), start, end + 1, spaced);
            }
        }
        throw source.refusal(
                Refusal.SYNTAX_ERROR,
                new Placed.Place(start, start + 1),
                "This quote is never closed. For a transpose, write .T.");
    }

    private @Nullable Token symbol(int start, boolean spaced) {
        char first = text.charAt(start);
        char second = charAt(start + 1);
        if (first == '*' && second == '*') {
            return charAt(start + 2) == '='
                    ? new Token(Kind.UPDATE, "**", start, start + 3, spaced)
                    : new Token(Kind.POWER, "**", start, start + 2, spaced);
        } else if (second == '=' && "<>=!".indexOf(first) >= 0) {
            return token(Kind.COMPARE, start, start + 2, spaced);
        } else if (second == '=' && "+-−*/@".indexOf(first) >= 0) {
            return new Token(Kind.UPDATE, first == '−' ? "-" : String.valueOf(first), start, start + 2, spaced);
        } else if (first == '|' && second == '|') {
            return token(Kind.DOUBLE_BAR, start, start + 2, spaced);
        } else if (first == '.' && text.startsWith("...", start)) {
            return token(Kind.ELLIPSIS, start, start + 3, spaced);
        }
        // East Asian keyboards type the full-width forms of ASCII.
        Kind kind = switch (first >= '！' && first <= '～' ? (char) (first - '！' + '!') : first) {
            case '+' -> Kind.PLUS;
            case '-', '−', '–', '—', '‐', '‑' -> Kind.MINUS;
            case '*', '∗', '⊙' -> Kind.STAR;
            case '·', '⋅', '×', '∙', '•' -> Kind.TIMES;
            case '/', '÷', '⁄', '∕' -> Kind.SLASH;
            case '@' -> Kind.AT;
            case '^' -> Kind.CARET;
            case '√' -> Kind.ROOT;
            case 'ᵀ', '⊤' -> Kind.TRANSPOSE;
            case '|', '∣' -> Kind.BAR;
            case '‖', '∥' -> Kind.DOUBLE_BAR;
            case '(' -> Kind.OPEN;
            case ')' -> Kind.CLOSE;
            case '[' -> Kind.OPEN_SQUARE;
            case ']' -> Kind.CLOSE_SQUARE;
            case '{' -> Kind.OPEN_CURLY;
            case '}' -> Kind.CLOSE_CURLY;
            case ',' -> Kind.COMMA;
            case ';' -> Kind.SEMICOLON;
            case ':' -> Kind.COLON;
            case '.' -> Kind.DOT;
            case '…' -> Kind.ELLIPSIS;
            case '=' -> Kind.ASSIGN;
            case '\n', '\r' -> Kind.NEWLINE;
            default -> null;
        };
        return kind == null ? null : new Token(kind, "", start, start + 1, spaced);
    }

    private Token unusual(int point, int start, boolean spaced) {
        int end = start + Character.charCount(point);
        if ("\"'“‘".indexOf(point) >= 0) {
            return string(start, spaced);
        } else if (point == '\\') {
            return tex.at(start, spaced);
        } else if (point == '&' && tex.hasMatrix()) {
            return new Token(Kind.COMMA, "", start, end, spaced);
        } else if (SUPERSCRIPTS.indexOf(point) >= 0) {
            while (SUPERSCRIPTS.indexOf(charAt(end)) >= 0 && charAt(end) != '⁻') {
                end++;
            }
            String digits = Normalizer.normalize(text.substring(start, end), Normalizer.Form.NFKC)
                    .replace('−', '-');
            if (!digits.equals("-")) {
                return new Token(Kind.SUPERSCRIPT, digits, start, end, spaced);
            }
        }
        String[] fraction = Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKD)
                .split("⁄", -1);
        if (fraction.length == 2 && !fraction[1].isEmpty()) {
            return new Token(
                    Kind.NUMBER,
                    NumberFormatter.EXACT.text(Double.parseDouble(fraction[0]) / Double.parseDouble(fraction[1])),
                    start,
                    end,
                    spaced);
        }
        return switch (point) {
            case '<', '>' -> token(Kind.COMPARE, start, end, spaced);
            case '≤' -> new Token(Kind.COMPARE, "<=", start, end, spaced);
            case '≥' -> new Token(Kind.COMPARE, ">=", start, end, spaced);
            case '≠' -> new Token(Kind.COMPARE, "!=", start, end, spaced);
            case '∑' -> new Token(Kind.NAME, "Σ", start, end, spaced);
            case '∞' -> new Token(Kind.NAME, "inf", start, end, spaced);
            // The ₂ of ‖x‖₂ reads as ‖x‖_2.
            case '₁', '₂' -> new Token(Kind.NAME, point == '₁' ? "_1" : "_2", start, end, spaced);
            default -> throw source.refusal(Refusal.SYNTAX_ERROR, new Placed.Place(start, end), stray(point));
        };
    }

    private static String stray(int point) {
        boolean visible = Character.isDefined(point)
                && !Character.isISOControl(point)
                && Character.getType(point) != Character.SURROGATE;
        String shown =
                visible ? Refusal.quoted(Character.toString(point)) : String.format(Locale.ROOT, "U+%04X", point);
        return "The character " + shown + " has no meaning here."
                + switch (point) {
                    case '%' -> " There is no remainder or percent operator, and a comment starts with #.";
                    case '&' -> " To combine two masks, multiply them.";
                    case '∘', '⊗' -> " Write * for the elementwise product, or outer(a, b).";
                    default -> "";
                };
    }
}
