/** An LMS for tests, on loopback. Where Moodle and Canvas differ, it holds a tool to the stricter of the two. */
@NullMarked
package org.stepgrad.harness.lms;

import org.jspecify.annotations.NullMarked;
