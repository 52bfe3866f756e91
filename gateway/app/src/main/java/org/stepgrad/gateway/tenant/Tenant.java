package org.stepgrad.gateway.tenant;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;

/** An institution, a department or a course whose data no other can read. */
public record Tenant(
        String id,
        String name,
        @JsonSerialize(using = ToStringSerializer.class) Instant createdAt) {}
