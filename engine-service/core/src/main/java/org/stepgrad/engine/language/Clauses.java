package org.stepgrad.engine.language;

import java.util.List;
import java.util.Set;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** What follows a formula in a sentence: {@code x*y at x = 3 and y = 4}, or {@code h² where h = tanh(z), z = w x}. */
final class Clauses {
    private static final Set<String> OPENERS = Set.of("at", "where", "with", "when", "for", "given");

    // Each clause is compared with those before it.
    private static final int MOST = 100;

    private Clauses() {}

    /** Whether the next word, after any comma, starts the clauses of the formula before it. */
    static boolean open(Tokens tokens) {
        Token word = tokens.at(Kind.COMMA) ? tokens.after(tokens.peek()) : tokens.peek();
        if (!word.is(Kind.NAME) || !OPENERS.contains(word.text())) {
            return false;
        }
        // where( is the function.
        return isAssignment(tokens, tokens.after(word), !word.isName("where"));
    }

    /** Whether a comma or "and" leads on to another assignment. */
    static boolean goOn(Tokens tokens) {
        Token next = tokens.peek();
        return (next.is(Kind.COMMA) || next.isName("and")) && isAssignment(tokens, tokens.after(next), false);
    }

    private static boolean isAssignment(Tokens tokens, Token first, boolean pointAllowed) {
        if (pointAllowed && first.is(Kind.OPEN)) {
            Token name = tokens.after(first);
            return name.is(Kind.NAME) && tokens.after(name).is(Kind.COMMA);
        }
        return first.is(Kind.NAME) && tokens.after(first).is(Kind.ASSIGN);
    }

    /** Puts a clause before the first statement that needs it. A sentence ends with its formula. */
    static void insert(Statement clause, List<Statement> sentence, Source source) {
        if (sentence.size() > MOST) {
            throw source.refusal(
                    Refusal.LIMIT_EXCEEDED,
                    clause,
                    "At most " + MOST
                            + " assignments may follow a formula in one sentence. Give them lines of their own above it.");
        }
        int position = 0;
        while (position < sentence.size() - 1 && !sentence.get(position).readsFrom(clause)) {
            position++;
        }
        sentence.add(position, clause);
    }
}
