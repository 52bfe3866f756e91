/** The lesson, exercises and their pages. None of it keeps state. */
@NullMarked
package org.stepgrad.gateway.practice;

import org.jspecify.annotations.NullMarked;
