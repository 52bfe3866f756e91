/** Tenants and their API keys, by REST and on the command line. */
@NullMarked
package org.stepgrad.gateway.tenant;

import org.jspecify.annotations.NullMarked;
