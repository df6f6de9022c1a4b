package dev.sepia.api.tool;

import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.Caller;
import dev.sepia.gateway.endpoint.Reauthentication;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Component;

@Component
class GatewayReauthentication implements Reauthentication {
    @Override
    public Caller callerOf(HttpServletRequest request) {
        return CallerAuthentication.refreshedCallerOf(request);
    }
}
