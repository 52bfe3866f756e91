package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A platform that launches the tool for one tenant. */
public record Registration(
        String id, String tenant, @JsonUnwrapped Platform platform) {}
