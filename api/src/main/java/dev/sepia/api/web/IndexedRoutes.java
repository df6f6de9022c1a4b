package dev.sepia.api.web;

import dev.sepia.core.storage.Identifier;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Spring finds a route without variables in an index, and tries every route in turn for any other. Here the index also has
 * the routes whose variables are ids. What it does not find is still searched for as before.
 */
@Component
class IndexedRoutes implements WebMvcRegistrations {
    private static final Pattern VARIABLE = Pattern.compile("/\\{\\w+}");
    private static final Pattern ID = Pattern.compile("/" + Identifier.SHAPE);

    @Override
    public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new RequestMappingHandlerMapping() {
            @Override
            protected Set<String> getDirectPaths(RequestMappingInfo route) {
                return route.getPatternValues().stream()
                        .map(pattern -> VARIABLE.matcher(pattern).replaceAll("/*"))
                        .collect(Collectors.toSet());
            }

            @Override
            protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request)
                    throws Exception {
                return super.lookupHandlerMethod(ID.matcher(path).replaceAll("/*"), request);
            }
        };
    }
}
