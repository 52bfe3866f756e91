/** Documents, requests and replies as JSON. Whatever is read is untrusted. */
@NullMarked
package org.stepgrad.json;

import org.jspecify.annotations.NullMarked;
