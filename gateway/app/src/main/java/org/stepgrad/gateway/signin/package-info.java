/** Signing in: through an OpenID Connect provider, with that provider's bearer tokens, or with an API key. */
@NullMarked
package org.stepgrad.gateway.signin;

import org.jspecify.annotations.NullMarked;
