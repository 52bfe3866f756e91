/** The computation graph as a Mermaid flowchart. */
@NullMarked
package org.stepgrad.plugin.mermaid;

import org.jspecify.annotations.NullMarked;
