package dev.sepia.e2e.identity;

import static java.util.Objects.requireNonNull;

import dev.sepia.api.page.PageController;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** A method and a path pattern that one of Sepia's controllers serves. One that takes any method counts as a POST. */
record Route(String method, String pattern, boolean page) {
    static List<Route> all() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(Controller.class));
        return scanner.findCandidateComponents("dev.sepia").stream()
                .flatMap(found -> of(ClassUtils.resolveClassName(requireNonNull(found.getBeanClassName()), null)))
                .distinct()
                .toList();
    }

    boolean serves(String otherMethod, String target) {
        String expression = pattern.replaceAll("\\{\\w+:([^}]+)}", "($1)").replaceAll("\\{[^}]+}", "\\\\{[^/]+}");
        return method.equals(otherMethod) && target.matches(expression + "(\\?.*)?");
    }

    private static Stream<Route> of(Class<?> controller) {
        RequestMapping shared = AnnotatedElementUtils.findMergedAnnotation(controller, RequestMapping.class);
        boolean page = controller.isAnnotationPresent(PageController.class);
        return Arrays.stream(controller.getDeclaredMethods())
                .flatMap(handler ->
                        Stream.ofNullable(AnnotatedElementUtils.findMergedAnnotation(handler, RequestMapping.class)))
                .flatMap(own -> paths(shared)
                        .flatMap(prefix -> paths(own).map(path -> (prefix + path).replaceFirst("(?<=.)/$", "")))
                        .flatMap(path -> methods(own).map(method -> new Route(method.name(), path, page))));
    }

    private static Stream<String> paths(RequestMapping mapping) {
        return mapping == null || mapping.path().length == 0 ? Stream.of("") : Stream.of(mapping.path());
    }

    private static Stream<RequestMethod> methods(RequestMapping mapping) {
        return mapping.method().length == 0 ? Stream.of(RequestMethod.POST) : Stream.of(mapping.method());
    }

    @Override
    public String toString() {
        return method + " " + pattern;
    }
}
