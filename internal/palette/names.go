package palette

// The colours that several tables name.
const (
	red       = 0xe5322d
	orange    = 0xff8c1a
	yellow    = 0xffe033
	green     = 0x25ad4b
	blue      = 0x2a62f0
	purple    = 0x8a2fc9
	violet    = 0xa968f5
	pink      = 0xff86b8
	brown     = 0x8a5226
	gray      = 0x989ca3
	white     = 0xf7f7f4
	black     = 0x0b0b0e
	cyan      = 0x1fdbe0
	lime      = 0xa4e627
	magenta   = 0xe62bc0
	teal      = 0x11918f
	olive     = 0x838a1e
	maroon    = 0x8c1432
	navy      = 0x1c2fa8
	sky       = 0x74bdff
	mint      = 0x8af0bd
	lavender  = 0xc9b3fa
	beige     = 0xe6cfa3
	darkGreen = 0x11692f
)

// A term is a colour and the words for it, an English one first.
type term struct {
	color uint32
	words string
}

// terms are matched without case, accents or the gaps between words. Russian,
// Ukrainian and Polish adjectives are also found by their other endings.
var terms = []term{
	{red, "red rd rot rouge rojo roja rosso rossa vermelho vermelha rood röd rød czerwony kırmızı merah đỏ красный червоний κόκκινο 红 紅 赤 あか 빨강 빨간 أحمر قرمز אדום लाल แดง 🔴 🟥 ❤ ♥ 🍎 🍓 🍅 🌹 📕"},
	{orange, "orange org naranja arancione arancio laranja oranje oranye pomarańczowy turuncu jingga оранжевый помаранчевий πορτοκαλί 橙 橘 オレンジ 주황 برتقالي نارنجی כתום नारंगी ส้ม 🟠 🟧 🧡 🔶 🔸 🍊 🥕 📙"},
	{yellow, "yellow yel ylw gelb jaune amarillo amarilla giallo gialla amarelo amarela geel gul żółty sarı kuning vàng жёлтый жовтий κίτρινο 黄 黃 きいろ 노랑 노란 أصفر زرد צהוב पीला เหลือง 🟡 🟨 💛 🍋 🍌 ⭐ 🌻"},
	{green, "green grn grün gruen vert verte verde groen grön grøn zielony yeşil hijau зелёный зелений πράσινο 绿 綠 緑 みどり 초록 녹 أخضر سبز ירוק हरा เขียว 🟢 🟩 💚 🍏 🍀 🥦 🐸 📗"},
	{blue, "blue blu blau bleu bleue azul blauw blå niebieski mavi biru синий синій μπλε 蓝 藍 青 あお 파랑 파란 أزرق آبی כחול नीला น้ำเงิน 🔵 🟦 💙 🔷 🔹 🫐 📘"},
	{purple, "purple pur purp lila morado morada púrpura viola roxo roxa paars pourpre fioletowy mor ungu tím фиолетовый фіолетовий μωβ 紫 むらさき 보라 بنفسجي بنفش סגול बैंगनी ม่วง 🟣 🟪 💜 🍇 🍆"},
	{violet, "violet vio violett violette violeta"},
	{pink, "pink pnk rosa rose rosado roze różowy pembe hồng розовый рожевий ροζ 粉 粉红 粉紅 桃 ピンク 분홍 핑크 وردي صورتی ורוד गुलाबी ชมพู 🩷 💗 💖 🌸 🐷"},
	{brown, "brown brn braun brun marron marrone marrom café castanho bruin brązowy kahverengi cokelat coklat nâu chocolate coffee коричневый коричневий καφέ 棕 褐 茶 갈 بني חום भूरा น้ำตาล 🟤 🟫 🤎 🍫"},
	{gray, "gray grey gry grau gris grigio grigia cinza cinzento grijs grå szary gri xám серый сірий γκρι 灰 グレー 회 رمادي خاکستری אפור เทา 🩶 🔘"},
	{white, "white wht weiß weiss blanc blanche blanco blanca bianco bianca branco branca wit vit hvid biały beyaz putih trắng белый білий λευκό άσπρο 白 しろ 하양 흰 أبيض سفید לבן सफेद ขาว ⚪ ⬜ 🤍"},
	{black, "black blk schwarz noir noire negro negra nero nera preto preta zwart svart czarny siyah hitam đen чёрный чорний μαύρο 黑 黒 くろ 검정 검은 أسود سیاه שחור काला ดำ ⚫ ⬛ 🖤"},
	{cyan, "cyan aqua cian ciano turquoise türkis turquesa turchese turkusowy бирюзовый бірюзовий 青色"},
	{sky, "sky skyblue lightblue babyblue azure celeste azzurro błękitny голубой блакитний γαλάζιο 水色 天蓝 하늘 תכלת ฟ้า 🩵 💧"},
	{lime, "lime limegreen chartreuse lima салатовый лаймовый салатовий 黄緑 연두"},
	{magenta, "magenta fuchsia fucsia hotpink малиновый пурпурный"},
	{teal, "teal petrol bluegreen bgreen"},
	{olive, "olive olivegreen oliv oliva khaki оливковый хаки"},
	{maroon, "maroon darkred burgundy wine bordeaux bordo granate weinrot бордовый"},
	{navy, "navy navyblue darkblue marine granatowy lacivert 紺 남"},
	{mint, "mint mintgreen menta menthe мятный"},
	{lavender, "lavender lilac lilas lilla mauve lightpurple сиреневый лиловый"},
	{beige, "beige tan sand skin бежевый"},
	{darkGreen, "forest forestgreen darkgreen"},
	{0x8fe87a, "lightgreen"},
	{0x2fbf96, "seagreen emerald jade"},
	{0xdcaa14, "gold golden mustard amber dorado oro золотой 金"},
	{0xc8ccd4, "silver silber plata argent серебряный 银 銀"},
	{0x5533c4, "indigo"},
	{0xff7561, "coral salmon"},
	{0xffbd94, "peach apricot персиковый 🍑"},
	{0xfff4c7, "cream ivory"},
	{0xc7123f, "crimson scarlet ruby cherry 🍒"},
	{0x8e3a80, "plum"},
}

// initials lists what a lone letter may stand for, the likeliest first.
var initials = map[string][]uint32{
	"r": {red}, "o": {orange, olive}, "y": {yellow}, "g": {green, gray}, "b": {blue, brown, black},
	"p": {purple, pink}, "v": {violet}, "c": {cyan}, "m": {magenta, mint}, "w": {white}, "k": {black},
	"l": {lime}, "t": {teal}, "n": {navy}, "s": {sky},
	"bl": {blue, black}, "bk": {black}, "br": {brown}, "bn": {brown}, "gr": {green, gray}, "gn": {green},
	"gy": {gray}, "pi": {pink}, "pk": {pink}, "pu": {purple}, "or": {orange}, "ye": {yellow}, "re": {red},
	"cy": {cyan}, "li": {lime}, "wh": {white}, "vi": {violet}, "ol": {olive},
	"lb": {sky}, "db": {navy}, "lg": {lime}, "dg": {darkGreen},
	"к": {red}, "с": {blue, gray}, "з": {green}, "ж": {yellow}, "о": {orange}, "ф": {purple},
	"р": {pink}, "г": {sky}, "б": {white}, "ч": {black},
}

// Words that make a colour lighter or darker, before or after it.
const (
	lighter = "light pale bright pastel baby lt l hell clair claro clara chiaro licht jasno açık muda светло світло ярко 浅 淺 薄 연"
	darker  = "dark deep dk d dunkel foncé oscuro oscura scuro escuro donker ciemno koyu tua тёмно 深 濃 진"
)
