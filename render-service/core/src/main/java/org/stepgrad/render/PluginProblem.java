package org.stepgrad.render;

/**
 * Why a file of the plugin folder gave no renderer.
 *
 * @param file the jar's or sub-folder's name
 * @param reason continues a sentence that starts with that name
 */
public record PluginProblem(String file, String reason) {
    /** The whole report, as one line. */
    public String message() {
        return ("The plugin " + file + " was left out: it " + reason + ".").replaceAll("\\p{Cc}+", " ");
    }
}
