package dev.sepia.core.installation;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How many requests one server holds at once. */
@ConfigurationProperties("sepia")
public record ServerCapacity(@DefaultValue("1000") int maxRequests) {
    /** A client that listens keeps its place for hours, so a quarter of the places are kept for other requests. */
    public int maxListeners() {
        return maxRequests - Math.ceilDiv(maxRequests, 4);
    }
}
