package org.stepgrad.drawing;

/** The palette. No two inks share a light colour, since {@link Theme#stylesheet()} tells them apart by it. */
enum Ink {
    PAPER("#ffffff", "#151a24"),
    TEXT("#182033", "#e9edf5"),
    MUTED("#586378", "#a3aec2"),
    FORWARD("#4b5a76", "#9aa9c4"),
    VALUE_FILL("#fefeff", "#1b2230"),
    OPERATION_FILL("#e9edf4", "#303a4e"),
    INPUT("#2b62c9", "#7fb0ff"),
    INPUT_FILL("#e2edff", "#1a2d4f"),
    OUTPUT("#13724a", "#5fd39c"),
    OUTPUT_FILL("#e1f6eb", "#143527"),
    BACKWARD("#b93d0b", "#ffa26e"),
    ADJOINT_FILL("#ffe8d8", "#452716"),
    STEP_FILL("#fffaf5", "#261e1b");

    private final String light;
    private final String dark;

    Ink(String light, String dark) {
        this.light = light;
        this.dark = dark;
    }

    String in(Theme theme) {
        return theme == Theme.DARK ? dark : light;
    }
}
