/** LTI 1.3: registration with an LMS, launches, deep linking, and the delivery of grades. */
@NullMarked
package org.stepgrad.gateway.lti;

import org.jspecify.annotations.NullMarked;
