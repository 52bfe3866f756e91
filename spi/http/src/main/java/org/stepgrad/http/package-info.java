/** What the three services share: problem replies, request ids, the service token, and bounds on concurrent work. */
@NullMarked
package org.stepgrad.http;

import org.jspecify.annotations.NullMarked;
