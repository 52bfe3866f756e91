package org.stepgrad.engine.language;

import java.util.Arrays;

/** What stands between two operands, and the operation that it usually means. */
public enum Connective {
    PLUS("+", "add"),
    MINUS("-", "subtract"),
    STAR("*", "multiply"),
    SLASH("/", "divide"),
    AT("@", "matmul"),
    POWER("**", "power"),
    LESS("<", "less"),
    LESS_EQUAL("<=", "less_equal"),
    GREATER(">", "greater"),
    GREATER_EQUAL(">=", "greater_equal"),
    EQUAL("==", "equal"),
    NOT_EQUAL("!=", "not_equal"),
    /** The blackboard's product sign. */
    TIMES("·", "multiply"),
    /** The blackboard's power. */
    CARET("^", "power"),
    /** Nothing at all, as in {@code 2x} and {@code W x}. */
    SIDE_BY_SIDE("", "multiply");

    private final String symbol;
    private final String operation;

    Connective(String symbol, String operation) {
        this.symbol = symbol;
        this.operation = operation;
    }

    static Connective of(String symbol) {
        return Arrays.stream(values())
                .filter(connective -> connective.symbol.equals(symbol))
                .findFirst()
                .orElseThrow();
    }

    /** The operation's name in the catalog. */
    public String operation() {
        return operation;
    }
}
