package org.stepgrad.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.stepgrad.json.Json;

/** Has the records that resource methods return written by the rules of {@link Json}. */
@Singleton
final class JsonReplies {
    @Produces
    @Singleton
    ObjectMapper mapper() {
        return Json.newMapper();
    }
}
