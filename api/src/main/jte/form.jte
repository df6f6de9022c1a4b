@import org.springframework.security.web.csrf.CsrfToken
@param CsrfToken csrf
@param String action
@param gg.jte.Content content
<form method="post" action="${action}">
  <input type="hidden" name="${csrf.getParameterName()}" value="${csrf.getToken()}">
  ${content}
</form>
