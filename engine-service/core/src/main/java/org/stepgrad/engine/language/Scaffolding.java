package org.stepgrad.engine.language;

import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** What a pasted Python script holds beside its formulas. */
record Scaffolding(Tokens tokens, Vocabulary vocabulary) {
    /** Passes over a line that computes nothing, and tells whether there was one. */
    boolean skipLine() {
        Token first = tokens.peek();
        boolean imports = (first.isName("import") || first.isName("from"))
                && tokens.after(first).is(Kind.NAME);
        if ((imports || (first.isName("print") && tokens.after(first).is(Kind.OPEN)) || seedsRandomNumbers(first))
                && !vocabulary.hasValue(first.text())) {
            tokens.skipLine();
            return true;
        }
        return false;
    }

    private boolean seedsRandomNumbers(Token first) {
        if (!first.is(Kind.NAME) || !Library.isRoot(first.text())) {
            return false;
        }
        Tokens.Bookmark start = tokens.bookmark();
        Token function = tokens.takeDottedName();
        tokens.returnTo(start);
        return function.isName("seed") || function.isName("manual_seed");
    }

    void refuseFunctionDefinition() {
        Token first = tokens.peek();
        if ((first.isName("def") || first.isName("lambda"))
                && tokens.after(first).is(Kind.NAME)
                && !vocabulary.hasValue(first.text())
                && (first.isName("def")
                        || tokens.after(tokens.after(first)).is(Kind.COLON)
                        || tokens.after(tokens.after(first)).is(Kind.COMMA))) {
            throw tokens.source()
                    .refusal(
                            Refusal.SYNTAX_ERROR,
                            first,
                            "There are no functions of your own. Write just the body, with its result on the last line.");
        }
    }
}
