package dev.sepia.api.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.api.web.ErrorReplies;
import dev.sepia.api.web.RequestIds;
import dev.sepia.api.web.RetryAfter;
import dev.sepia.core.account.Throttle;
import dev.sepia.core.error.SepiaException;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Turns a template and its parameters into a reply. Every template may also declare the parameter {@code csrf}. */
@ControllerAdvice(annotations = PageController.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
public class Pages implements WebMvcConfigurer {
    private static final Logger LOG = LoggerFactory.getLogger(Pages.class);

    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

    /** Shows a template, named by its path without {@code .jte}. */
    public ModelAndView show(String template, Map<String, ?> parameters) {
        return show(200, template, parameters);
    }

    /** Shows a form again, with the refusal's message as its parameter {@code problem}. */
    public ModelAndView showAgain(
            HttpServletRequest request, SepiaException refusal, String template, Map<String, ?> parameters) {
        var all = new HashMap<String, Object>(parameters);
        all.put("problem", refusal.getMessage());
        return show(status(refusal, request), template, all);
    }

    /** Answers a form with a GET of another page. */
    public static ModelAndView seeOther(String location) {
        // sendRedirect with a status would send the reply before Spring Session has added its cookie.
        return new ModelAndView((View) (_, _, response) -> {
            response.setStatus(HttpServletResponse.SC_SEE_OTHER);
            response.setHeader(HttpHeaders.LOCATION, location);
        });
    }

    /** Answers htmx: the page that asked is out of date as a whole. */
    public static ModelAndView reload() {
        return new ModelAndView((View) (_, _, response) -> response.setHeader("HX-Refresh", "true"));
    }

    /** Answers htmx: the page that asked stays as it is. */
    public static ModelAndView nothingNew() {
        return new ModelAndView((View) (_, _, response) -> response.setStatus(HttpServletResponse.SC_NO_CONTENT));
    }

    @ExceptionHandler
    void handle(HttpServletRequest request, HttpServletResponse response, Exception failure) throws Exception {
        if (ErrorReplies.canStillTell(failure, response)) {
            writeFailure(request, response, failure);
        }
    }

    public void writeFailure(HttpServletRequest request, HttpServletResponse response, Exception failure)
            throws IOException {
        SepiaException known = ErrorReplies.explain(failure);
        if (known == null) {
            LOG.error("Request {} failed", RequestIds.current(), failure);
        }
        if (!response.isCommitted()) {
            String problem = known == null
                    ? "Sepia failed. Its log has the cause, under " + RequestIds.current() + "."
                    : known.getMessage();
            write(
                    request,
                    response,
                    known == null ? 500 : status(known, request),
                    "failure",
                    Map.of("problem", problem));
        }
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/assets/", "classpath:/META-INF/resources/webjars/")
                .setCacheControl(CacheControl.noCache())
                .resourceChain(false);
    }

    private ModelAndView show(int status, String template, Map<String, ?> parameters) {
        return new ModelAndView(
                (View) (_, request, response) -> write(request, response, status, template, parameters));
    }

    private void write(
            HttpServletRequest request,
            HttpServletResponse response,
            int status,
            String template,
            Map<String, ?> parameters)
            throws IOException {
        var all = new HashMap<String, Object>(parameters);
        all.put("csrf", request.getAttribute(CsrfToken.class.getName()));
        // Reading the CSRF token can start a session, whose cookie must be set before the first byte is sent.
        var html = new StringOutput();
        templates.render(template + ".jte", all, html);
        response.setStatus(status);
        RetryAfter.of(status).ifPresent(seconds -> response.setHeader("Retry-After", seconds));
        response.setContentType("text/html;charset=UTF-8");
        response.getOutputStream().write(html.toString().getBytes(UTF_8));
    }

    private static int status(SepiaException refusal, HttpServletRequest request) {
        return refusal.reason().equals(Throttle.REASON) ? 429 : ErrorReplies.status(refusal.code(), request);
    }
}
