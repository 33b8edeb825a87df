/** The lines of an nginx server block that ask `signpostUrl` about each request, and tell `upstreamUrl` the answer. */
export function nginxSnippet(signpostUrl: string, token: string, upstreamUrl: string): string {
  return `location / {
  auth_request /_signpost;
  auth_request_set $tier $upstream_http_signpost_tier;
  auth_request_set $agent $upstream_http_signpost_agent;
  auth_request_set $gates $upstream_http_signpost_opens_gates;
  proxy_set_header Signpost-Tier $tier;
  proxy_set_header Signpost-Agent $agent;
  proxy_set_header Signpost-Opens-Gates $gates;
  proxy_pass ${upstreamUrl};
}
location = /_signpost {
  internal;
  proxy_pass ${signpostUrl}/.well-known/signpost/forward-auth;
  proxy_pass_request_body off;
  proxy_set_header Content-Length "";
  proxy_set_header Signpost-Token ${token};
  proxy_set_header X-Forwarded-Method $request_method;
  proxy_set_header X-Forwarded-Host $http_host;
  proxy_set_header X-Forwarded-Uri $request_uri;
}`;
}
