/** The web app's home page, and the security policy of every page. */
@NullMarked
package org.stepgrad.gateway.web;

import org.jspecify.annotations.NullMarked;
