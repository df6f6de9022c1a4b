package dev.sepia.api.web;

import org.apache.coyote.AbstractProtocol;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/**
 * Allows a thread for each request that {@link LoadShedding} admits, and some more to refuse the others. They are
 * system threads: a virtual one is woken through two others after each reply from PostgreSQL.
 */
@Component
class RequestThreads implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    private static final int FOR_REFUSALS = 200;

    private final int threads;

    RequestThreads(@Value(LoadShedding.MAX_REQUESTS) int maxRequests) {
        threads = maxRequests + FOR_REFUSALS;
    }

    @Override
    public void customize(ConfigurableTomcatWebServerFactory tomcat) {
        tomcat.addConnectorCustomizers(
                connector -> ((AbstractProtocol<?>) connector.getProtocolHandler()).setMaxThreads(threads));
    }
}
