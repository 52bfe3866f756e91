/** The stateless calls of the REST API, and the replies that any call can make from a document. */
@NullMarked
package org.stepgrad.gateway.api;

import org.jspecify.annotations.NullMarked;
