/** What the project's own tests share: Chromium, outside programs and the packaged product. */
@NullMarked
package org.stepgrad.harness;

import org.jspecify.annotations.NullMarked;
