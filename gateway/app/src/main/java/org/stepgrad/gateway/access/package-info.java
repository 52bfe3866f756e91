/** Who a request comes from, whether it may make its call, and how often. */
@NullMarked
package org.stepgrad.gateway.access;

import org.jspecify.annotations.NullMarked;
