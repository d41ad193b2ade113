# LibreTranslate in place of the built-in translator:
# docker compose -f deploy/compose.yaml -f deploy/compose.translate.yaml up --build --detach
services:
  libretranslate:
    image: libretranslate/libretranslate:v1.6.5
    restart: unless-stopped
    environment:
      # It downloads a model for each of these. `zt` is Chinese in traditional characters.
      LT_LOAD_ONLY: ${TRANSLATE:-en,ar,es,fr,zh,zt}
      # Without this it downloads only into an empty volume, and never gets a language that is added later.
      LT_UPDATE_MODELS: "true"
      LT_DISABLE_WEB_UI: "true"
    volumes: ["libretranslate:/home/libretranslate/.local"]

  summarizer: &translating
    environment:
      CROSSWIRE_TRANSLATOR_TYPE: libretranslate
      CROSSWIRE_TRANSLATOR_URL: http://libretranslate:5000
  alerter: *translating
  api: *translating

volumes:
  libretranslate:
