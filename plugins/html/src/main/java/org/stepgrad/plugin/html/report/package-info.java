/** The training report: a page whose script draws the frames that it carries. */
@NullMarked
package org.stepgrad.plugin.html.report;

import org.jspecify.annotations.NullMarked;
