package org.stepgrad.spi.notation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.stepgrad.spi.Refusal;

/**
 * Holds a document's LaTeX to mathematics. TeX can read files and redefine itself, so only listed commands pass, and
 * every group must close inside the formula. Check whole formulas: two harmless templates can join into a command.
 */
public final class LatexCheck {
    private static final Set<String> COMMANDS = Set.of("""
            alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma \
            tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell \
            bar overline underline hat widehat tilde widetilde check dot ddot vec acute grave \
            text textrm texttt textbf textit mathrm mathit mathbf mathbb mathcal mathsf mathtt boldsymbol operatorname \
            frac tfrac dfrac binom sqrt underset overset underbrace overbrace substack phantom \
            displaystyle textstyle limits nolimits mathbin mathrel mathop mathord \
            sum prod int exp log ln sin cos tan arcsin arccos arctan sinh cosh tanh max min det arg lim bmod mod \
            cdot times div odot oslash otimes oplus circ ast star bullet pm mp land lor wedge vee neg lnot setminus \
            le leq ge geq ne neq approx equiv sim propto in notin mid to gets mapsto leftarrow rightarrow iff \
            top intercal prime partial nabla infty forall exists colon backslash \
            ldots cdots vdots ddots dots quad qquad \
            vert Vert lvert rvert lVert rVert langle rangle lfloor rfloor lceil rceil lbrace rbrace lbrack rbrack \
            big Big bigl bigr Bigl Bigr middle""".split(" ", -1));
    private static final Set<String> ENVIRONMENTS = Set.of("array", "cases", "matrix", "bmatrix", "pmatrix");
    private static final String ESCAPED = "{}|,;:! _#$%&";
    private static final String BRACE = "{";
    private static final String TEXT = "\\text";
    private static final String FENCE = "\\left";

    private LatexCheck() {}

    /**
     * Returns the formula as it is.
     *
     * @throws Refusal {@code invalid_document}, if it could do anything but set mathematics
     */
    public static String checked(String math) {
        Deque<String> open = new ArrayDeque<>();
        for (int at = 0; at < math.length(); at++) {
            char next = math.charAt(at);
            if (next == '\\') {
                at = command(math, at, open) - 1;
            } else if (next == '{') {
                open.push(math.startsWith(TEXT, at - TEXT.length()) ? TEXT : BRACE);
            } else if (next == '}') {
                String closed = open.poll();
                require(BRACE.equals(closed) || TEXT.equals(closed), "an unmatched }");
            } else if (next == '&') {
                require(inTable(open), "& outside a matrix");
            } else if (next > '~' && TEXT.equals(open.peek()) && Latex.isLetterOrMark(math.codePointAt(at))) {
                at += Character.charCount(math.codePointAt(at)) - 1;
            } else if (next < ' ' || next > '~' || "$%#".indexOf(next) >= 0 || math.startsWith("^^", at)) {
                // ^^5c is TeX's other spelling of a backslash.
                throw refused("the character " + Refusal.quoted(Character.toString(math.codePointAt(at))));
            }
        }
        require(open.isEmpty(), "a group that is never closed");
        return math;
    }

    /** Returns the position after the command. */
    private static int command(String math, int start, Deque<String> open) {
        int end = start + 1;
        while (end < math.length() && math.charAt(end) < 128 && Character.isLetter(math.charAt(end))) {
            end++;
        }
        if (end == start + 1) {
            require(end < math.length(), "a backslash at its end");
            char symbol = math.charAt(end);
            if (symbol == '\\' ? open.isEmpty() : ESCAPED.indexOf(symbol) < 0) {
                throw refused("the command " + Refusal.quoted("\\" + symbol));
            }
            return end + 1;
        }
        String name = math.substring(start + 1, end);
        switch (name) {
            case "left" -> open.push(FENCE);
            case "right" -> require(FENCE.equals(open.poll()), "an unmatched \\right");
            case "begin", "end" -> {
                int close = math.startsWith("{", end) ? math.indexOf('}', end) : -1;
                String environment = close < 0 ? "" : math.substring(end + 1, close);
                if (!ENVIRONMENTS.contains(environment)) {
                    throw refused("the environment " + Refusal.quoted(environment));
                }
                if (name.equals("begin")) {
                    open.push(environment);
                } else {
                    require(environment.equals(open.poll()), "an unmatched \\end");
                }
                return close + 1;
            }
            default -> {
                if (!COMMANDS.contains(name)) {
                    throw refused("the command " + Refusal.quoted("\\" + name));
                }
            }
        }
        return end;
    }

    private static boolean inTable(Deque<String> open) {
        return !open.isEmpty() && ENVIRONMENTS.contains(open.peek());
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw refused(fault);
        }
    }

    private static Refusal refused(String fault) {
        return new Refusal(
                Refusal.INVALID_DOCUMENT,
                "A LaTeX spelling in the document has " + fault + ". Only plain mathematics is printed.");
    }
}
