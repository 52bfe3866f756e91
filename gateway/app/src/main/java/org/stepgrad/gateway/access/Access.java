package org.stepgrad.gateway.access;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The least role that may call an endpoint, or every endpoint of a class. One without this counts as stateless and needs
 * {@link Role#GUEST}. Beyond the role, the endpoint itself keeps to the {@link Caller}'s tenant and reach.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Access {
    Role value();

    /** Lets another site's form post here. The endpoint must then prove the request by its content, and not by its caller. */
    boolean crossSite() default false;
}
