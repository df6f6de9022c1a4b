package dev.sepia.api.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.Caller;
import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.PageRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** Lets a controller method declare a {@link Caller}, {@link PageRequest}, {@link Wait} or {@link Creation}. */
@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {
    static final int MAXIMUM_BODY_BYTES = 1 << 20;
    static final int MAXIMUM_NESTING = 64;

    private final Idempotency idempotency;

    WebConfiguration(Idempotency idempotency) {
        this.idempotency = idempotency;
    }

    @Bean
    JsonMapper jsonMapper() {
        var limits = StreamReadConstraints.builder()
                .maxDocumentLength(MAXIMUM_BODY_BYTES)
                .maxNestingDepth(MAXIMUM_NESTING)
                .build();
        return Json.configure(JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(limits).build()))
                .withConfigOverride(
                        List.class, lists -> lists.setNullHandling(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
                .build();
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new Parameter<>(Caller.class, CallerAuthentication::callerOf));
        resolvers.add(new Parameter<>(
                PageRequest.class,
                request -> new PageRequest(
                        Requests.number(request, "limit", PageRequest.MAXIMUM_LIMIT), request.getParameter("cursor"))));
        resolvers.add(new Parameter<>(Wait.class, request -> Wait.ofSeconds(Requests.number(request, "wait", 0))));
        resolvers.add(new Parameter<>(Creation.class, request -> new Creation(idempotency, request)));
    }

    private record Parameter<T>(Class<T> type, Function<HttpServletRequest, T> reader)
            implements HandlerMethodArgumentResolver {
        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == type;
        }

        @Override
        public T resolveArgument(
                MethodParameter parameter,
                @Nullable ModelAndViewContainer container,
                NativeWebRequest request,
                @Nullable WebDataBinderFactory binders) {
            return reader.apply(requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
        }
    }
}
