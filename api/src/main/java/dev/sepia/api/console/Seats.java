package dev.sepia.api.console;

import static java.util.Objects.requireNonNull;

import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Workspaces;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.filter.UrlHandlerFilter;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Finds the {@link Seat} of a request, from its session and the handle in its path. */
@Component
class Seats implements WebMvcConfigurer, HandlerMethodArgumentResolver {
    private final Workspaces workspaces;

    Seats(Workspaces workspaces) {
        this.workspaces = workspaces;
    }

    /** An address that was typed with a slash at its end leads to the same page. */
    @Bean
    static FilterRegistrationBean<UrlHandlerFilter> trailingSlashes() {
        var filter = new FilterRegistrationBean<>(UrlHandlerFilter.trailingSlashHandler(Seat.PATH + "/**")
                .redirect(HttpStatus.PERMANENT_REDIRECT)
                .build());
        filter.addUrlPatterns("/w/*");
        return filter;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Seat.class;
    }

    @Override
    public Seat resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest webRequest,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(webRequest.getNativeRequest(HttpServletRequest.class));
        var variables = (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        Caller caller = CallerAuthentication.callerOf(request);
        return new Seat(caller, workspaces.byHandle(caller, String.valueOf(variables.get("handle"))), request);
    }
}
